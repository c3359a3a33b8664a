/*
 * Finds out which path a program means. The program can change its mind meanwhile, and gains nothing by it: what is
 * judged and then changed is the path that was found here, with no link followed.
 */
#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { STATUS_BYTES = 4096 };

static int open_fact(pid_t process, const char *name, int flags) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/%s", process, name);
  return open(path, flags | O_CLOEXEC);
}

/* A line of /proc/PID/status from after its name, or NULL. */
static char *status_line(pid_t process, const char *field, char status[STATUS_BYTES]) {
  int file = open_fact(process, "status", O_RDONLY);
  ssize_t length = read(file, status, STATUS_BYTES - 1);
  close(file);
  status[length > 0 ? length : 0] = 0;
  char *line = strstr(status, field);
  return line ? line + strlen(field) : NULL;
}

/* The keeper of a container, which opens its processes' memory for us, or -1. */
static int reader = -1;

void read_through(int keeper) {
  if (reader >= 0) close(reader);
  reader = keeper;
}

static int open_memory(pid_t process) {
  if (reader < 0) return open_fact(process, "mem", O_RDONLY);
  char status[STATUS_BYTES], *numbers = status_line(process, "\nNSpid:", status);
  struct ending asked = {0};
  int memory;
  bool opened = numbers && sscanf(numbers, "%*d %d", &asked.number) == 1 && send_message(reader, asked, -1) &&
                receive_message(reader, &asked, &memory);
  return opened ? memory : -1;
}

/* A text may be shorter than `length`. */
bool read_memory(pid_t process, uint64_t address, void *into, size_t length, bool text) {
  int memory = open_memory(process);
  ssize_t got = pread(memory, into, length, (off_t)address);
  close(memory);
  return text ? got > 0 && memchr(into, 0, got) : got == (ssize_t)length;
}

bool is_waiting(int listener, const struct seccomp_notif *notice) {
  return ioctl(listener, SECCOMP_IOCTL_NOTIF_ID_VALID, &notice->id) == 0;
}

/* A number from /proc/PID/status. */
uint64_t status_of(pid_t process, const char *field, int base, uint64_t otherwise) {
  char status[STATUS_BYTES], *line = status_line(process, field, status);
  return line ? strtoull(line, NULL, base) : otherwise;
}

bool has_signal(pid_t process) {
  uint64_t pending = status_of(process, "\nSigPnd:", 16, 0) | status_of(process, "\nShdPnd:", 16, 0);
  return pending & ~status_of(process, "\nSigBlk:", 16, 0);
}

static bool read_link(int directory, const char *name, char target[PATH_MAX]) {
  ssize_t length = readlinkat(directory, name, target, PATH_MAX - 1);
  if (length > 0) target[length] = 0;
  return length > 0 && length < PATH_MAX - 1;
}

static bool path_of(pid_t process, int descriptor, char path[PATH_MAX]) {
  char link[64];
  snprintf(link, sizeof link, descriptor == AT_FDCWD ? "/proc/%d/cwd" : "/proc/%d/fd/%d", process, descriptor);
  struct stat stats;
  if (!read_link(AT_FDCWD, link, path) || path[0] != '/') return false;
  /* The kernel gives a file that has lost its name a path that is not its own. */
  if (!strstr(path, " (deleted)") || (stat(link, &stats) == 0 && stats.st_nlink && access(path, F_OK) == 0)) return true;
  return errno = ESTALE, false;
}

static bool append(char path[PATH_MAX], const char *rest) {
  if (strlen(path) + strlen(rest) + 2 > PATH_MAX) return false;
  if (*rest && strcmp(path, "/")) strcat(path, "/");
  return strcat(path, rest);
}

/* To us, /proc/self would be ourselves. */
static bool make_absolute(pid_t process, int directory, const char *path, char whole[PATH_MAX]) {
  char *rest = (char *)path;
  if (!strncmp(path, "/proc/self/fd/", 14) || !strncmp(path, "/dev/fd/", 8)) {
    directory = (int)strtol(strstr(path, "/fd/") + 4, &rest, 10);
    rest += *rest == '/';
  } else if (*path == '/') {
    return strcpy(whole, path);
  }
  return path_of(process, directory, whole) && append(whole, rest);
}

static int open_within(int root, const char *path, int flags) {
  struct open_how how = {.flags = O_PATH | O_CLOEXEC | flags, .resolve = RESOLVE_IN_ROOT};
  long directory;
  /* A rename anywhere on the host makes the kernel doubt a "..". */
  for (int tries = 0; (directory = syscall(SYS_openat2, root, path, &how, sizeof how)) < 0;)
    if (errno != EAGAIN || ++tries == 100) break;
  return (int)directory;
}

/* Opens a path as it is in the program's view, with that view's mount. */
int open_as_seen(pid_t process, const char *path) {
  int root = open_fact(process, "root", O_PATH), file = root < 0 ? -1 : open_within(root, path, 0);
  if (root >= 0) close(root);
  return file;
}

/* The real path of what a system call names. Its last name need not exist. An empty path names the descriptor. */
bool locate(pid_t process, int directory, const char *path, bool follow, char found[PATH_MAX]) {
  char whole[PATH_MAX], target[PATH_MAX];
  int root = open_fact(process, "root", O_PATH);
  bool located = false, going = root >= 0 && make_absolute(process, directory, path, whole);
  for (int links = 0; going && links < 40; links++) {
    for (size_t length = strlen(whole); length > 1 && whole[length - 1] == '/';) whole[--length] = 0;
    char *name = strrchr(whole, '/') + 1;
    if (!strcmp(name, ".") || !strcmp(name, "..")) name = strchr(name, 0);
    else name[-1] = 0;
    int parent = open_within(root, *whole ? whole : "/", O_DIRECTORY);
    going = parent >= 0 && path_of(getpid(), parent, found);
    bool is_link = going && follow && *name && read_link(parent, name, target);
    close(parent);
    if (!is_link) {
      located = going && append(found, name);
      break;
    }
    going = *target == '/' ? make_absolute(process, AT_FDCWD, target, whole) : append(strcpy(whole, found), target);
  }
  close(root);
  return located;
}
