#include "launcher.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { OWN_FAULT = 125 };

void close_from(int first) {
  if (syscall(SYS_close_range, first, ~0U, 0) == 0) return;
  /* gVisor has no such call, and would take a third of a second to try each descriptor. */
  for (struct pollfd some[256]; first < 4096; first += COUNT(some)) {
    for (size_t at = 0; at < COUNT(some); at++) some[at] = (struct pollfd){first + at, 0, 0};
    poll(some, COUNT(some), 0);
    for (size_t at = 0; at < COUNT(some); at++)
      if (some[at].revents != POLLNVAL) close(some[at].fd);
  }
}

static int run(const struct job *job, int signals) {
  struct pollfd watched[JOB_WATCHES] = {[SIGNALS] = {signals, POLLIN, 0}};
  struct running running = {.job = job, .watched = watched};
  if (start_job(&running, NULL, -1))
    while (tend_job(&running)) poll(watched, JOB_WATCHES, job_patience_ms(&running));
  remove_scratch(job);

  const char *word = running.family.ending.word;
  int number = running.family.ending.number;
  if (!strcmp(word, "exited")) return number;
  if (!strcmp(word, "signalled")) return 128 + number;
  if (!strcmp(word, "stopped")) return 128 + SIGTERM;
  if (running.exposed) fprintf(stderr, "\nsymbi-launch: the hidden %s was made or replaced\n", job->options[number]);
  else if (!strcmp(word, "engine") || !strcmp(word, "lost")) fputs("\nsymbi-launch: the container engine failed\n", stderr);
  else if (!strcmp(word, "moved")) fputs("symbi-launch: a granted path was replaced as the container started\n", stderr);
  else if (!strcmp(word, "exec")) fprintf(stderr, "symbi-launch: %s: %s\n", job->program, strerror(number));
  else if (number) fprintf(stderr, "symbi-launch: %s: %s\n", word, strerror(number));
  else if (!strcmp(word, "memory")) fprintf(stderr, "\nsymbi-launch: over the limit memory_mb = %ld\n", job->memory_mb);
  else fprintf(stderr, "\nsymbi-launch: over the limit processes = %ld\n", job->processes);
  return OWN_FAULT;
}

static int probe(void) {
  char path[PATH_MAX] = "";
  if (readlink("/proc/self/exe", path, sizeof path - 1) < 0) *path = 0;
  return printf("%d %d %d %s\n", landlock_abi(), probe_namespaces(), probe_brokering(), path) < 0;
}

int main(int argc, char **argv) {
  const char *mode = argc > 1 ? argv[1] : "";
  /* Whatever our parent leaked, such as the terminal of another session, must not reach a program. */
  close_from(3);
  /* Our memory holds the secrets of programs. This keeps other processes of the same user out of it. */
  prctl(PR_SET_DUMPABLE, 0);
  /* So that `pkill symbi` leaves us to clean up after it. */
  prctl(PR_SET_NAME, "toolclad-launch");

  if (!strcmp(mode, "keep") && argc == 3) return keep_container(argv[2]);
  pid_t parent = getppid();
  int signals = adopt_orphans();
  if (!strcmp(mode, "probe")) return probe();
  if (signals >= 0 && !strcmp(mode, "serve")) return serve(signals);
  struct job job;
  /* However our parent dies, we hear of it. It may have died before we asked. */
  if (signals >= 0 && !strcmp(mode, "run") && parse_job(argv + 2, &job) && prctl(PR_SET_PDEATHSIG, SIGTERM) == 0 &&
      getppid() == parent)
    return run(&job, signals);
  fputs("symbi-launch: this program is for symbi to start\n", stderr);
  return OWN_FAULT;
}
