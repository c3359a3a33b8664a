/* Starts a job and follows it: an unconfined program as our own child, and a confined one through its keeper. */
#include "launcher.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* Some file systems give no notice of a change, and a user has only so many watches. */
enum { LOOK_MS = 250 };
/* How long a keeper in a container may take to stop, before the engine is told to remove it. */
enum { STOP_MS = 5000 };

static void close_watch(struct pollfd *watch) {
  if (watch->fd >= 0) close(watch->fd);
  *watch = (struct pollfd){-1, POLLIN, 0};
}

/* If it returns false, the family's `ending` says why. A slow start is given up when `interruption` is readable. */
bool start_job(struct running *running, const int *streams, int interruption) {
  const struct job *job = running->job;
  struct pollfd *watched = running->watched;
  for (int watch = KEEPER; watch < JOB_WATCHES; watch++) watched[watch] = (struct pollfd){-1, POLLIN, 0};
  watched[HIDDEN].fd = watch_hidden(job);
  running->look_at = now_ms() + LOOK_MS;
  if (job->meeting)
    return (watched[KEEPER].fd = start_container(job, streams, watched[SIGNALS].fd, interruption, &running->family.ending)) >= 0;
  watched[KEEPER].fd = keeper_for(job);
  if (!job->confined) return (running->family.program = start_program(job, streams, &running->family.ending)) > 0;
  if (watched[KEEPER].fd >= 0 && send_job(watched[KEEPER].fd, job, streams)) return true;
  running->family.ending = ending_of(job->namespaces ? "namespaces" : "fork", errno);
  close_watch(&watched[KEEPER]);
  return false;
}

void stop_job(struct running *running) {
  if (running->job->meeting && !running->give_up_at) running->give_up_at = now_ms() + STOP_MS;
  if (running->watched[KEEPER].fd >= 0) shutdown(running->watched[KEEPER].fd, SHUT_WR);
  else stop_family(&running->family);
}

/* Whether the program may have read a hidden file by now. If so it is killed, and none of its output may be passed on. */
bool is_exposed(struct running *running) {
  running->look_at = now_ms() + LOOK_MS;
  if (running->exposed || !(running->exposed = changed_hidden())) return running->exposed;
  running->watched[HIDDEN].fd = -1;
  running->family.ending = ending_of("hidden", running->exposed);
  send(running->watched[KEEPER].fd, "", 1, MSG_NOSIGNAL);
  stop_job(running);
  return true;
}

/* Says whether the job goes on. `last_word` is NULL if the keeper gave none. */
static bool part_with_keeper(struct running *running, const struct ending *last_word) {
  struct pollfd *watched = running->watched;
  const struct job *job = running->job;
  struct ending silence = job->meeting ? ending_of("lost", 0) : ending_of("signalled", SIGKILL);
  if (!is_exposed(running)) running->family.ending = last_word ? *last_word : silence;
  for (int watch = KEEPER; watch < HIDDEN; watch++) close_watch(&watched[watch]);
  watched[HIDDEN].fd = -1;
  read_through(-1);
  if (job->meeting) return end_container(job), false;
  /* The family of a keeper that was killed has fallen to us. */
  return !last_word && tend_family(&running->family, watched[SIGNALS].fd);
}

static bool hear_keeper(struct running *running) {
  struct ending message;
  int descriptor;
  bool heard = receive_message(running->watched[KEEPER].fd, &message, &descriptor);
  if (!heard || descriptor < 0) return part_with_keeper(running, heard ? &message : NULL);
  if (!strcmp(message.word, "reader")) read_through(descriptor);
  else running->watched[strcmp(message.word, "writes") ? CONNECTIONS : WRITES].fd = descriptor;
  return true;
}

/* Does whatever poll(2) found to do, and says whether any process of the job is left. */
bool tend_job(struct running *running) {
  struct pollfd *watched = running->watched;
  if (watched[KEEPER].fd < 0) return tend_family(&running->family, watched[SIGNALS].fd);
  if (watched[HIDDEN].revents || now_ms() >= running->look_at) is_exposed(running);
  if (watched[WRITES].revents & POLLIN && !running->exposed) answer_call(running->job, watched[WRITES].fd);
  else if (watched[WRITES].revents) close_watch(&watched[WRITES]);
  if (watched[CONNECTIONS].revents) relay_connection(watched[CONNECTIONS].fd, running->job->broker);
  if (watched[SIGNALS].revents && asked_to_stop(watched[SIGNALS].fd)) stop_job(running);
  if (watched[SIGNALS].revents || watched[KEEPER].revents) reap_children();
  if (watched[KEEPER].revents) return hear_keeper(running);
  bool is_overdue = running->give_up_at && now_ms() > running->give_up_at;
  return !is_overdue || part_with_keeper(running, &(struct ending){"stopped", 0});
}

/* How long to wait for an event before tending again, as poll(2) takes it. */
int job_patience_ms(const struct running *running) {
  return running->watched[KEEPER].fd < 0 ? patience_ms(&running->family) : LOOK_MS;
}
