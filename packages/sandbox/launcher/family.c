/*
 * Keeps track of a program and all that descends from it. As a subreaper we become the parent of every orphan, whatever
 * session it has moved to, so the family is gone exactly when we have no child left.
 */
#include "launcher.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* From SIGTERM to SIGKILL. The promise is 2 s, and a busy machine runs late. */
enum { GRACE_MS = 1500, RETRY_MS = 10 };

long long now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

/* Gives a descriptor that is readable when a child has ended or we are asked to stop, or -1. */
int adopt_orphans(void) {
  sigset_t heard, blocked;
  sigemptyset(&heard);
  const int numbers[] = {SIGCHLD, SIGTERM, SIGHUP, SIGINT, SIGQUIT};
  for (size_t at = 0; at < COUNT(numbers); at++) sigaddset(&heard, numbers[at]);
  /* Neither a reader that has gone nor the terminal may end or stop us while there is a family to end. */
  sigfillset(&blocked);
  if ((getpid() > 1 && prctl(PR_SET_CHILD_SUBREAPER, 1) < 0) || sigprocmask(SIG_SETMASK, &blocked, NULL) < 0) return -1;
  return signalfd(-1, &heard, SFD_NONBLOCK | SFD_CLOEXEC);
}

/* Takes the signals that have come, and says whether any was not SIGCHLD. */
bool asked_to_stop(int signals) {
  bool asked = false;
  for (struct signalfd_siginfo heard; read(signals, &heard, sizeof heard) > 0;) asked |= heard.ssi_signo != SIGCHLD;
  return asked;
}

static bool read_process(pid_t pid, struct process *process) {
  char text[512];
  snprintf(text, sizeof text, "/proc/%d/stat", pid);
  int file = open(text, O_RDONLY | O_CLOEXEC);
  ssize_t length = read(file, text, sizeof text - 1);
  close(file);
  text[length > 0 ? length : 0] = 0;
  /* The command's name, in parentheses, may hold anything. proc_pid_stat(5) lists what follows it. */
  const char *end = strrchr(text, ')');
  process->pid = pid;
  return end && sscanf(end, ") %*c %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %ld %*s %*s %*s %ld",
                       &process->parent, &process->threads, &process->pages) == 3;
}

static bool descends_from_us(struct process process) {
  for (int depth = 0; depth < 1000 && process.parent != getpid(); depth++)
    if (process.parent <= 1 || !read_process(process.parent, &process)) return false;
  return true;
}

/* Takes the next of our descendants from an open /proc. */
bool next_descendant(DIR *processes, struct process *process) {
  for (struct dirent *entry; processes && (entry = readdir(processes));)
    if (atoi(entry->d_name) > 1 && read_process(atoi(entry->d_name), process) && descends_from_us(*process)) return true;
  return false;
}

/* Each descendant hears once, since many programs take a second SIGTERM as an order to skip their clean-up. */
static void signal_descendants(const struct family *family, int number) {
  /* A keeper in namespaces, whose family is all the processes that it can see. */
  if (getpid() == 1) return (void)kill(-1, number);
  DIR *processes = opendir("/proc");
  if (!processes && family->program) kill(-family->program, number);
  for (struct process process; next_descendant(processes, &process);) {
    /* Nothing can fork behind a signal to its whole group. */
    pid_t group = number == SIGKILL ? getpgid(process.pid) : 0;
    if (group > 0 && group != getpgrp()) kill(-group, number);
    kill(process.pid, number);
  }
  if (processes) closedir(processes);
}

void stop_family(struct family *family) {
  if (family->kill_at) return;
  if (family->program) family->ending = ending_of("stopped", 0);
  family->kill_at = now_ms() + GRACE_MS;
  signal_descendants(family, SIGTERM);
}

/* With no grace, which a family that is over a limit would use to grow. */
void kill_family(struct family *family, const char *why) {
  if (!family->ending.word[0]) family->ending = ending_of(why, 0);
  family->kill_at = now_ms();
  signal_descendants(family, SIGKILL);
}

/* Does whatever is due, and says whether any process is left. */
bool tend_family(struct family *family, int signals) {
  bool asked = asked_to_stop(signals);
  int status;
  pid_t pid;
  while ((pid = waitpid(-1, &status, WNOHANG | __WALL)) > 0) {
    if (pid != family->program) continue;
    family->program = 0;
    if (family->ending.word[0]) continue;
    family->ending =
        WIFEXITED(status) ? ending_of("exited", WEXITSTATUS(status)) : ending_of("signalled", WTERMSIG(status));
  }
  if (pid < 0) return false;
  if (asked || !family->program) stop_family(family);
  if (family->kill_at && now_ms() >= family->kill_at) signal_descendants(family, SIGKILL);
  return true;
}

/* How long to wait for an event before tending again, as poll(2) takes it. */
int patience_ms(const struct family *family) {
  if (!family->kill_at) return -1;
  long long left = family->kill_at - now_ms();
  return left > RETRY_MS ? (int)left : RETRY_MS;
}
