/*
 * Has a container engine start the keeper, which then calls on our socket. The engine is told of mounts and of nothing
 * else: the program, its environment and its streams go through that socket, and when it closes the keeper ends.
 */
#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ENGINE_PATIENCE_MS = 10000, LONGEST_COMPLAINT = 2000 };

/* 0 once it has been reaped. */
static pid_t engine;
static int engine_status, complaints = -1;

void reap_children(void) {
  int status;
  for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG | __WALL)) > 0;)
    if (pid == engine) engine = 0, engine_status = status;
}

/* Only a terminal goes through the engine, since a program needs one of its container's own. */
static void start_engine(const struct job *job, const char *command, bool on_terminal) {
  char **argv = values_of(job, command), **variables = values_of(job, "--engine-env");
  engine_status = -1;
  if (argv && variables && (engine = fork()) == 0) {
    sigset_t none;
    sigemptyset(&none);
    int null = open("/dev/null", O_RDWR);
    if (!on_terminal && (setsid() < 0 || dup2(null, 0) < 0 || dup2(null, 1) < 0 || dup2(complaints, 2) < 0)) _exit(1);
    close_from(3);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execve(argv[0], argv, variables);
    perror(argv[0]);
    _exit(1);
  }
  if (engine < 0) engine = 0;
  free(argv);
  free(variables);
}

static bool engine_succeeds(void) {
  sigset_t child;
  sigemptyset(&child);
  sigaddset(&child, SIGCHLD);
  for (long long end = now_ms() + ENGINE_PATIENCE_MS; reap_children(), engine;) {
    if (now_ms() > end) kill(engine, SIGKILL);
    sigtimedwait(&child, NULL, &(struct timespec){0, 100000000});
  }
  return engine_status == 0;
}

/* Returns when the container is gone. The keeper's socket must be closed by now. */
void end_container(const struct job *job) {
  if (!engine_succeeds()) {
    start_engine(job, "--remove", false);
    engine_succeeds();
  }
  close(complaints);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

static void pass_complaints(int to) {
  char text[LONGEST_COMPLAINT];
  ssize_t length = pread(complaints, text, sizeof text, 0);
  if (length > 0 && write(to, text, length) < 0) return;
}

/* A keeper that we fork has our environment and our terminal. This one has to be told. */
static bool send_whole_job(int keeper, const struct job *job, const int *streams) {
  char *bytes, **words;
  size_t length;
  struct winsize size;
  struct job whole;
  FILE *text = open_memstream(&bytes, &length);
  if (!text) return false;
  /* gVisor takes a pipe for another user's, and would not let the program open /dev/stdout. */
  struct stat stats;
  for (int stream = 0; streams && stream < 3; stream++)
    if (fstat(streams[stream], &stats) == 0 && S_ISFIFO(stats.st_mode)) fchmod(streams[stream], 0666);
  for (char **variable = environ; *variable; variable++) fprintf(text, "--env%c%s%c", 0, *variable, 0);
  if (!streams && ioctl(0, TIOCGWINSZ, &size) == 0) fprintf(text, "--size%c%d %d%c", 0, size.ws_row, size.ws_col, 0);
  for (char **word = job->options; *word; word++) fprintf(text, "%s%c", *word, 0);
  if (fclose(text) || !(words = split_words(bytes, length))) _exit(1);
  bool sent = parse_job(words, &whole) && send_job(keeper, &whole, streams);
  explicit_bzero(bytes, length);
  free(bytes);
  free(words);
  return sent;
}

static int await_keeper(int listener, int signals, int interruption, struct ending *failure) {
  struct pollfd watched[] = {{listener, POLLIN, 0}, {signals, POLLIN, 0}, {interruption, POLLIN, 0}};
  *failure = ending_of("engine", 0);
  while (reap_children(), engine) {
    poll(watched, COUNT(watched), -1);
    if (asked_to_stop(signals) || watched[2].revents) return *failure = ending_of("stopped", 0), -1;
    if (watched[0].revents) return accept4(listener, NULL, NULL, SOCK_CLOEXEC);
  }
  return -1;
}

/* Gives the socket to a keeper that has the job, or -1 with `failure` filled in. It gives up when `interruption` is readable. */
int start_container(const struct job *job, const int *streams, int signals, int interruption, struct ending *failure) {
  static const int OWN_STREAMS[] = {0, 1, 2};
  if (!streams && !isatty(0)) streams = OWN_STREAMS;
  /* The engine goes by names, and would follow a link that a tool has put in the place of a grant. */
  EACH_OPTION(path, job, "--mounted") {
    int file = open_real(AT_FDCWD, path, O_PATH);
    if (file < 0 || close(file) < 0) return *failure = ending_of("moved", 0), -1;
  }
  int listener = listen_at(job->meeting);
  if (listener < 0) return *failure = ending_of("socket", errno), -1;
  /* An engine starts daemons that other containers need, so those must not become ours to end. */
  prctl(PR_SET_CHILD_SUBREAPER, 0);
  complaints = memfd_create("complaints", MFD_CLOEXEC);
  start_engine(job, "--engine", !streams);
  int keeper = await_keeper(listener, signals, interruption, failure);
  close(listener);
  if (keeper >= 0 && changed_hidden()) *failure = ending_of("moved", 0);
  else if (keeper >= 0 && send_whole_job(keeper, job, streams)) return forget_mounts(), *failure = (struct ending){0}, keeper;
  else if (streams && !strcmp(failure->word, "engine")) pass_complaints(streams[2]);
  if (keeper >= 0) close(keeper);
  end_container(job);
  return -1;
}
