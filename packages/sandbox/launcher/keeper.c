/*
 * The parent of a confined program. In namespaces it is their first process, so nothing can outlive it. It takes one job
 * from the launcher, and answers when no process of it is left. The end of its input stops the job, and a byte kills it.
 */
#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LAUNCHER = 3 };

union descriptor_space {
  struct cmsghdr header;
  char bytes[CMSG_SPACE(sizeof(int))];
};

bool send_message(int socket, struct ending message, int descriptor) {
  union descriptor_space control = {{CMSG_LEN(sizeof descriptor), SOL_SOCKET, SCM_RIGHTS}};
  memcpy(CMSG_DATA(&control.header), &descriptor, sizeof descriptor);
  struct msghdr whole = {.msg_iov = &(struct iovec){&message, sizeof message}, .msg_iovlen = 1};
  if (descriptor >= 0) whole.msg_control = &control, whole.msg_controllen = sizeof control;
  return sendmsg(socket, &whole, MSG_NOSIGNAL) == sizeof message;
}

bool receive_message(int socket, struct ending *message, int *descriptor) {
  union descriptor_space control;
  struct msghdr whole = {.msg_iov = &(struct iovec){message, sizeof *message}, .msg_iovlen = 1};
  whole.msg_control = &control, whole.msg_controllen = sizeof control;
  *descriptor = -1;
  if (recvmsg(socket, &whole, MSG_CMSG_CLOEXEC | MSG_WAITALL) != sizeof *message) return false;
  if (whole.msg_controllen) memcpy(descriptor, CMSG_DATA(&control.header), sizeof *descriptor);
  return true;
}

/* The purpose is "job", or "view" for one that only has the view built ahead. */
bool send_words(int keeper, const char *purpose, const struct job *job) {
  /* They lie end to end, in a frame as on a command line. */
  char **last = job->argv;
  while (last[1]) last++;
  int length = (int)(strchr(*last, 0) + 1 - *job->options);
  return send_message(keeper, ending_of(purpose, length), -1) &&
         send(keeper, *job->options, length, MSG_NOSIGNAL) == length;
}

bool send_job(int keeper, const struct job *job, const int *streams) {
  for (int stream = 0; streams && stream < 3; stream++)
    if (!send_message(keeper, ending_of("stream", stream), streams[stream])) return false;
  return send_words(keeper, "job", job);
}

static bool receive_job(struct ending *message, struct job *job, int *streams) {
  for (int descriptor;; streams[message->number] = descriptor) {
    if (!receive_message(LAUNCHER, message, &descriptor)) return false;
    if (descriptor < 0) break;
  }
  char *bytes = malloc(message->number), **words;
  return bytes && recv(LAUNCHER, bytes, message->number, MSG_WAITALL) == message->number &&
         (words = split_words(bytes, message->number)) && parse_job(words, job);
}

static bool put(const char *path, const char *format, unsigned id) {
  int fd = open(path, O_WRONLY | O_CLOEXEC);
  return fd >= 0 && dprintf(fd, format, id, id) > 0 && close(fd) == 0;
}

/* Only a dumpable process may write its own maps. */
static bool stay_the_same_user(unsigned user, unsigned group) {
  return prctl(PR_SET_DUMPABLE, 1) == 0 && put("/proc/self/setgroups", "deny", 0) &&
         put("/proc/self/uid_map", "%u %u 1", user) && put("/proc/self/gid_map", "%u %u 1", group) &&
         prctl(PR_SET_DUMPABLE, 0) == 0;
}

/* Through a descriptor from outside the view, root could change the mode of the host's device. */
static bool reopen_null(int *input) {
  struct stat stats;
  if (*input < 0 || (fstat(*input, &stats) == 0 && !S_ISCHR(stats.st_mode))) return true;
  return (*input = open("/dev/null", O_RDONLY | O_CLOEXEC)) >= 0;
}

/* In a container, the end on which the launcher asks for a process's memory. */
static int reader = -1;

/* Many hosts let only an ancestor open that, and the launcher is none. */
static bool offer_reader(void) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0) return false;
  reader = ends[0];
  return send_message(LAUNCHER, ending_of("reader", 0), ends[1]) && close(ends[1]) == 0;
}

static bool open_memory(void) {
  struct ending asked;
  char path[32];
  int memory;
  if (!receive_message(reader, &asked, &memory)) return false;
  snprintf(path, sizeof path, "/proc/%d/mem", asked.number);
  memory = open(path, O_RDONLY | O_CLOEXEC);
  bool sent = send_message(reader, asked, memory);
  close(memory);
  return sent;
}

/* An engine gives a terminal its size only after the start, when a line editor has already asked. */
static void set_size(const struct job *job) {
  struct winsize size = {0};
  EACH_OPTION(text, job, "--size")
    if (sscanf(text, "%hu %hu", &size.ws_row, &size.ws_col) == 2) ioctl(0, TIOCSWINSZ, &size);
}

/* All that depends on neither the program nor its streams. Gives the step that failed, or NULL. */
static const char *confine(const struct job *job, bool terminal) {
  if (job->namespaces && !job->meeting && !enter_view(job, terminal)) return "view";
  if (job->namespaces) make_shortcuts(job);
  if (job->landlock && !gather_rules(job)) return "landlock";
  set_size(job);
  /* In a container the keeper needs sockets that its program may not have, so that takes the filter on by itself. */
  bool filtered = job->meeting ? !job->writes || offer_reader() : restrict_syscalls(job);
  return filtered && hand_over_calls(job, LAUNCHER) ? NULL : "seccomp";
}

static struct ending keep(const struct job *job, int *streams) {
  bool shares_streams = streams[0] < 0;
  if (job->namespaces && !reopen_null(streams)) return ending_of("view", errno);
  int listener = job->broker && job->namespaces && !job->network ? listen_on_loopback(job->port) : -1;
  /* No descriptor can leave gVisor. */
  bool relays = job->meeting;
  if (job->broker && (listener < 0 || !(relays || send_message(LAUNCHER, ending_of("connections", 0), listener))))
    return ending_of("network", errno);
  struct pollfd watched[] = {
      {adopt_orphans(), POLLIN, 0}, {LAUNCHER, POLLIN, 0}, {relays ? listener : -1, POLLIN, 0}, {reader, POLLIN, 0}};
  if (watched[0].fd < 0) return ending_of("fork", errno);
  struct family family = {0};
  family.program = start_program(job, shares_streams ? NULL : streams, &family.ending);
  if (family.program < 0) return family.ending;
  for (int stream = 0; stream < 3; stream++) close(shares_streams ? -1 : streams[stream]);

  int pause = 10;
  long long look_at = now_ms() + pause;
  do {
    poll(watched, COUNT(watched), family.kill_at ? 10 : pause);
    if (watched[1].revents && recv(LAUNCHER, &(char){0}, 1, 0) > 0) kill_family(&family, "stopped");
    if (watched[1].revents) watched[1].fd = -1, stop_family(&family);
    if (watched[2].revents) relay_connection(listener, job->broker);
    if (watched[3].revents && !open_memory()) watched[3].fd = -1;
    if ((pause = (int)(look_at - now_ms())) > 0) continue;
    const char *limit = exceeded_limit(job, &pause);
    if (limit) kill_family(&family, limit);
    look_at = now_ms() + pause;
  } while (tend_family(&family, watched[0].fd));
  return family.ending;
}

/* `failed` is a step of our start that left errno, or NULL. */
static _Noreturn int serve_launcher(const char *failed) {
  int error = errno, streams[] = {-1, -1, -1};
  struct ending message;
  struct job job;
  for (bool is_first = true; receive_job(&message, &job, streams); is_first = false) {
    if (is_first && !failed && (failed = confine(&job, streams[0] < 0 && isatty(0)))) error = errno;
    if (!strcmp(message.word, "view")) continue;
    send_message(LAUNCHER, failed ? ending_of(failed, error) : keep(&job, streams), -1);
    break;
  }
  _exit(0);
}

/* Gives the socket to a new keeper, or -1. */
int start_keeper(bool namespaces, bool network) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0) return -1;
  unsigned user = geteuid(), group = getegid();
  long flags = SIGCHLD | (namespaces ? CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWIPC | (network ? 0 : CLONE_NEWNET) : 0);
  /* Root does without a user namespace where it can, since in one it would have no raw sockets on the host's network. */
  long pid = syscall(SYS_clone, flags, 0, 0, 0, 0);
  if (pid < 0 && errno == EPERM) pid = syscall(SYS_clone, flags |= CLONE_NEWUSER, 0, 0, 0, 0);
  if (pid != 0) {
    int error = errno;
    close(ends[1]);
    if (pid < 0) close(ends[0]);
    return errno = error, pid < 0 ? -1 : ends[0];
  }

  if (dup2(ends[1], LAUNCHER) < 0 || fcntl(LAUNCHER, F_SETFD, FD_CLOEXEC) < 0) _exit(1);
  close_from(LAUNCHER + 1);
  const char *failed = NULL;
  if (namespaces && !((!(flags & CLONE_NEWUSER) || stay_the_same_user(user, group)) && (network || raise_loopback()) && begin_view()))
    failed = "namespaces";
  return serve_launcher(failed);
}

int keep_container(const char *meeting) {
  /* `main` has left only three descriptors open. */
  return connect_to(meeting) == LAUNCHER ? serve_launcher(NULL) : (perror("symbi-launch: no way to the launcher"), 1);
}

/* Builds an empty view, in which the program cannot be found. Gives the errno of what failed before that, or 0. */
int probe_namespaces(void) {
  char bytes[] = "--with\0namespaces\0--\0/none\0none";
  struct job job;
  struct ending ending;
  int keeper = start_keeper(true, false), descriptor;
  if (keeper < 0 || !parse_job(split_words(bytes, sizeof bytes), &job) || !send_job(keeper, &job, NULL)) return errno;
  if (!receive_message(keeper, &ending, &descriptor)) return EPERM;
  return strcmp(ending.word, "exec") ? ending.number : 0;
}
