/* A network of the job's own, which has only loopback. One port there may lead to a Unix socket outside. */
#include "launcher.h"

#include <errno.h>
#include <net/if.h>
#include <netinet/in.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

bool raise_loopback(void) {
  struct ifreq loopback = {.ifr_name = "lo", .ifr_flags = IFF_UP | IFF_LOOPBACK | IFF_RUNNING};
  int any = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  return any >= 0 && ioctl(any, SIOCSIFFLAGS, &loopback) == 0 && close(any) == 0;
}

int listen_on_loopback(int port) {
  struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
  int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  bool ready = listener >= 0 && bind(listener, (struct sockaddr *)&address, sizeof address) == 0;
  return ready && listen(listener, 256) == 0 ? listener : -1;
}

static struct sockaddr_un address_of(const char *path) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  strncpy(address.sun_path, path, sizeof address.sun_path - 1);
  return address;
}

int listen_at(const char *path) {
  struct sockaddr_un address = address_of(path);
  int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (bind(listener, (struct sockaddr *)&address, sizeof address) == 0 && listen(listener, 1) == 0) return listener;
  int error = errno;
  close(listener);
  return errno = error, -1;
}

/* For a process that ends if it fails. */
int connect_to(const char *path) {
  struct sockaddr_un address = address_of(path);
  int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  return connect(connection, (struct sockaddr *)&address, sizeof address) == 0 ? connection : -1;
}

struct flow {
  char bytes[65536];
  ssize_t sent, held;
  bool ended;
};

/* Neither direction waits for the other. False when the connection has failed. */
static bool advance(struct flow *flow, struct pollfd *from, struct pollfd *to) {
  if (!flow->ended && flow->sent == flow->held) {
    ssize_t got = recv(from->fd, flow->bytes, sizeof flow->bytes, MSG_DONTWAIT);
    if (got < 0 && errno != EAGAIN) return false;
    if (got > 0) flow->sent = 0, flow->held = got;
    if ((flow->ended = got == 0)) shutdown(to->fd, SHUT_WR);
  }
  if (flow->sent < flow->held) {
    ssize_t sent = send(to->fd, flow->bytes + flow->sent, flow->held - flow->sent, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent < 0 && errno != EAGAIN) return false;
    if (sent > 0) flow->sent += sent;
  }
  if (flow->sent < flow->held) to->events |= POLLOUT;
  else if (!flow->ended) from->events |= POLLIN;
  return true;
}

static void relay(int inside, const char *path) {
  int outside = connect_to(path);
  if (outside < 0) return;
  static struct flow out, in;
  for (;;) {
    struct pollfd ends[] = {{inside, 0, 0}, {outside, 0, 0}};
    if (!advance(&out, &ends[0], &ends[1]) || !advance(&in, &ends[1], &ends[0]) || (out.ended && in.ended)) return;
    /* An end that has hung up would wake us at once, for nothing. */
    for (int end = 0; end < 2; end++) ends[end].fd = ends[end].events ? ends[end].fd : -1;
    poll(ends, 2, -1);
  }
}

/* Joins one connection to the socket, in a process that ends when both sides have closed. */
void relay_connection(int listener, const char *path) {
  int inside = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
  if (inside >= 0 && fork() == 0) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    dup2(inside, 0);
    close_from(1);
    relay(0, path);
    _exit(0);
  }
  if (inside >= 0) close(inside);
}
