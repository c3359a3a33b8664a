/*
 * Runs one job after another, so that a call costs a fork of this small process and not one of Node.
 *
 * Both directions carry frames: a type byte, a 32-bit length in the machine's byte order, and that many bytes.
 *
 *   In:  J  a job's words, each ended by NUL        Out:  P  the process id of an unconfined program, as text
 *        I  its standard input, which starts it           1  standard output        2  standard error
 *        S  stop it; ignored between jobs                 X  the end: the word and the number of a `struct ending`
 *
 * X comes only when no process of the job is left. The end of our input means that symbi is gone, however it died.
 */
#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HEAD = 5, CHUNK = 65536, PAUSE_MS = 10, REPLY_US = 1500 };
enum { CONTROL = JOB_WATCHES, INPUT, OUTPUT, ERRORS, WATCHED };

struct frame {
  char type;
  uint32_t length;
  char *data;
};

static char outgoing[HEAD + CHUNK];

static bool read_fully(void *into, size_t length) {
  for (ssize_t got; length > 0; into = (char *)into + got, length -= got)
    if ((got = read(0, into, length)) <= 0) return false;
  return true;
}

static bool receive(struct frame *frame) {
  char head[HEAD];
  *frame = (struct frame){0};
  if (!read_fully(head, HEAD)) return false;
  frame->type = head[0];
  memcpy(&frame->length, head + 1, sizeof frame->length);
  frame->data = calloc(frame->length + 1ULL, 1);
  return frame->data && read_fully(frame->data, frame->length);
}

/* A job may hold secrets, and the next one is another tool's. */
static void discard(struct frame *frame) {
  if (frame->data) explicit_bzero(frame->data, frame->length);
  free(frame->data);
}

/* Sends what stands after the head in `outgoing`. If nobody reads it, our input ends too, and that is where we notice. */
static void send_frame(char type, uint32_t length) {
  outgoing[0] = type;
  memcpy(outgoing + 1, &length, sizeof length);
  ssize_t written = 0;
  for (size_t sent = 0; sent < HEAD + length && written >= 0; sent += written)
    written = write(1, outgoing + sent, HEAD + length - sent);
}

static void send_text(char type, const char *word, int number) {
  send_frame(type, snprintf(outgoing + HEAD, CHUNK, "%s %d", word, number));
}

static void unwatch(struct pollfd *watch) {
  if (watch->fd >= 0) close(watch->fd);
  watch->fd = -1;
}

/* Says whether there was anything to pass on. */
static bool forward(struct running *running, int stream) {
  struct pollfd *watch = &running->watched[stream];
  ssize_t got = watch->fd < 0 ? 0 : read(watch->fd, outgoing + HEAD, CHUNK);
  if (got == 0 || (got < 0 && errno != EAGAIN)) unwatch(watch);
  if (got > 0 && !is_exposed(running)) send_frame(stream == OUTPUT ? '1' : '2', got);
  return got > 0;
}

static void feed(struct pollfd *watch, struct frame *rest) {
  ssize_t written = rest->length ? write(watch->fd, rest->data, rest->length) : 0;
  if (written > 0) rest->data += written, rest->length -= written;
  if (rest->length == 0 || (written < 0 && errno != EAGAIN)) unwatch(watch);
}

static void supervise(struct running *running, struct frame input) {
  struct pollfd *watched = running->watched;
  do {
    poll(watched, WATCHED, job_patience_ms(running));
    if (watched[INPUT].revents) feed(&watched[INPUT], &input);
    if (watched[OUTPUT].revents) forward(running, OUTPUT);
    if (watched[ERRORS].revents) forward(running, ERRORS);
    if (watched[CONTROL].revents) {
      struct frame frame;
      if (!receive(&frame)) watched[CONTROL].fd = -1;
      discard(&frame);
      stop_job(running);
    }
  } while (tend_job(running));
}

/* Makes three pipes, and keeps the launcher's end of each in `watched`. An empty input is /dev/null. */
static bool connect_streams(int *streams, struct pollfd *watched, bool has_input) {
  for (int stream = 0; stream < 3; stream++) {
    int ends[2] = {-1, -1};
    if (stream == 0 && !has_input) ends[0] = open("/dev/null", O_RDONLY | O_CLOEXEC);
    else if (pipe2(ends, O_CLOEXEC) == 0) fcntl(ends[stream == 0], F_SETFL, O_NONBLOCK);
    streams[stream] = ends[stream != 0];
    watched[INPUT + stream] = (struct pollfd){ends[stream == 0], stream == 0 ? POLLOUT : POLLIN, 0};
  }
  return streams[0] >= 0 && streams[1] >= 0 && streams[2] >= 0;
}

static void run_job(const struct job *job, struct frame input, int signals) {
  struct pollfd watched[WATCHED] = {[SIGNALS] = {signals, POLLIN, 0}, [CONTROL] = {0, POLLIN, 0}};
  struct running running = {.job = job, .watched = watched};
  int streams[3];
  bool connected = connect_streams(streams, watched, input.length > 0);
  if (!connected) running.family.ending = ending_of("streams", EMFILE);
  bool started = connected && start_job(&running, streams, 0);
  for (int stream = 0; stream < 3; stream++) close(streams[stream]);

  if (started) {
    if (!job->confined) send_text('P', "pid", running.family.program);
    supervise(&running, input);
  }
  /* The pipe may have been passed to a process outside the family, so this takes what is there and waits for no end. */
  for (int round = 0; connected && round < 32 && forward(&running, OUTPUT) | forward(&running, ERRORS); round++) continue;
  for (int watch = INPUT; watch < WATCHED; watch++) unwatch(&watched[watch]);
  remove_scratch(job);
  send_text('X', running.family.ending.word, running.family.ending.number);
}

/* False if we are asked to stop first. Left pending, that signal would stop the next job instead. */
static bool await_request(int signals) {
  struct pollfd watched[] = {{0, POLLIN, 0}, {signals, POLLIN, 0}};
  do poll(watched, 2, -1);
  while (!watched[0].revents && !asked_to_stop(signals));
  return watched[0].revents;
}

int serve(int signals) {
  long long idle_since = 0;
  for (struct frame request, input; await_request(signals) && receive(&request); idle_since = now_ms()) {
    struct job job = {0};
    bool is_unhurried = now_ms() - idle_since >= PAUSE_MS;
    if (request.type == 'J') {
      char **words = split_words(request.data, request.length);
      if (!words || !parse_job(words, &job) || !receive(&input) || input.type != 'I') return 1;
      run_job(&job, input, signals);
      discard(&input);
      free(words);
    }
    discard(&request);
    if (!job.namespaces || job.meeting) continue;
    /* Making namespaces would take a core from symbi, which has yet to reply. */
    if (is_unhurried) usleep(REPLY_US);
    /* Only now, since a keeper has a copy of our memory. */
    prepare_keeper();
  }
  return 0;
}
