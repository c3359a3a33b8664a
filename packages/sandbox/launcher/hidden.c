/*
 * Notices a hidden path that is made or replaced from outside. A mount and a Landlock rule each hold for one file and not
 * for its name, and nothing tells who has opened the new file before it could be covered. So the job has to end.
 */
#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

static struct hidden {
  const char *path;
  int option; /* Where the path stands among the job's words. */
  int folder; /* The watch on its directory, or -1. */
  uint64_t identity;
  bool is_mount; /* It matters only until a container has started. */
} *hidden;
static size_t count;
/* It serves every job, since closing one takes longer than most of them do. */
static int notices = -1;

/* 0 if nothing is there. A new file is often given the number of the one that it replaces. */
static uint64_t identity_of(const char *path) {
  struct statx stats = {0};
  if (statx(AT_FDCWD, path, AT_SYMLINK_NOFOLLOW, STATX_INO | STATX_BTIME, &stats) < 0) return 0;
  return (stats.stx_ino * 0x100000001b3 + stats.stx_btime.tv_sec * 1000000000ULL + stats.stx_btime.tv_nsec) << 1 | 1;
}

/* Where the directory is not there yet, the nearest one above it tells when it comes. */
static int watch_folder_of(const char *path) {
  char *folder = strdupa(path);
  for (bool is_own = true; strrchr(folder, '/'); is_own = false) {
    *strrchr(folder, '/') = 0;
    int watch = inotify_add_watch(notices, *folder ? folder : "/", IN_CREATE | IN_MOVED_TO | IN_MOVE_SELF | IN_ONLYDIR);
    if (watch >= 0 || (errno != ENOENT && errno != ENOTDIR)) return is_own ? watch : -1;
  }
  return -1;
}

/* Takes all notices, which tell also of a file that has gone again. Gives the option that one of them names, or 0. */
static int take_notices(void) {
  _Alignas(struct inotify_event) char bytes[4096];
  int option = 0;
  bool any = false;
  for (ssize_t length; (length = read(notices, bytes, sizeof bytes)) > 0; any = true)
    for (struct inotify_event *event = (void *)bytes; (char *)event < bytes + length; event = (void *)(event->name + event->len))
      for (struct hidden *each = hidden; event->len && each < hidden + count; each++)
        if (event->wd == each->folder && !strcmp(event->name, strrchr(each->path, '/') + 1)) option = each->option;
  for (struct hidden *each = hidden; any && each < hidden + count; each++) each->folder = watch_folder_of(each->path);
  return option;
}

/* Must come before the job's view is built. Gives a descriptor that is readable when it is time to look, or -1. */
int watch_hidden(const struct job *job) {
  count = 0;
  take_notices();
  if (!(hidden = realloc(hidden, (job->argv - job->options) * sizeof *hidden))) _exit(1);
  for (char **option = job->options; strcmp(*option, "--"); option += 2) {
    bool is_absent = !strcmp(*option, "--absent"), is_mount = !strcmp(*option, "--mounted");
    if (!is_absent && !is_mount && strcmp(*option, "--hidden")) continue;
    if (notices < 0) notices = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    int folder = watch_folder_of(option[1]);
    uint64_t identity = is_absent ? 0 : identity_of(option[1]);
    hidden[count++] = (struct hidden){option[1], (int)(option + 1 - job->options), folder, identity, is_mount};
  }
  return count ? notices : -1;
}

/* Where a path that has been made or replaced stands among the job's words, or 0. */
int changed_hidden(void) {
  int option = notices < 0 ? 0 : take_notices();
  for (struct hidden *each = hidden; !option && each < hidden + count; each++) {
    uint64_t identity = identity_of(each->path);
    if (identity && identity != each->identity) option = each->option;
  }
  return option;
}

void forget_mounts(void) {
  struct hidden *end = hidden + count;
  count = 0;
  for (struct hidden *each = hidden; each < end; each++)
    if (!each->is_mount) hidden[count++] = *each;
}
