/*
 * Makes a program's writes for it. Neither Landlock nor a mount can forbid a name that does not exist yet, or let a
 * program remove one file of a directory. So to the program its grants are read-only, and seccomp hands us each system
 * call that would change a file. If protect.c allows the change, we make it. Any other call goes on to the kernel, which
 * refuses it unless the file is the program's own. So a call that we miss or misread can only fail.
 */
#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Landlock does not govern those from TRUNCATE on, or not in every version. */
enum verb { OPEN, ACCESS, MKDIR, MKNOD, SYMLINK, UNLINK, RENAME, LINK, TRUNCATE, CHMOD, CHOWN, TIMES };
/* Beside a result or a negative errno. */
enum { PASS = 1, ANSWERED };
enum { FCHMODAT2 = 452, ADD_AND_ANSWER = 2, WRITING = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC };

/* Which argument is which, counted from 1. A call has the flags `implied` beside its own. */
static const struct call {
  int number;
  enum verb verb;
  char directory, path, value, flags, to_directory, to_path;
  int implied;
} CALLS[] = {
    {SYS_openat, OPEN, 1, 2, .flags = 3, .value = 4},
    {SYS_faccessat, ACCESS, 1, 2, .value = 3},
    {SYS_faccessat2, ACCESS, 1, 2, .value = 3, .flags = 4},
    {SYS_mkdirat, MKDIR, 1, 2, .value = 3},
    {SYS_mknodat, MKNOD, 1, 2, .value = 3},
    {SYS_symlinkat, SYMLINK, 2, 3, .value = 1},
    {SYS_unlinkat, UNLINK, 1, 2, .flags = 3},
    {SYS_renameat, RENAME, 1, 2, .to_directory = 3, .to_path = 4},
    {SYS_renameat2, RENAME, 1, 2, .to_directory = 3, .to_path = 4, .flags = 5},
    {SYS_linkat, LINK, 1, 2, .to_directory = 3, .to_path = 4, .flags = 5},
    {SYS_truncate, TRUNCATE, .path = 1, .value = 2},
    {SYS_fchmod, CHMOD, 1, .value = 2},
    {SYS_fchmodat, CHMOD, 1, 2, .value = 3},
    {FCHMODAT2, CHMOD, 1, 2, .value = 3, .flags = 4},
    {SYS_fchown, CHOWN, 1, .value = 2},
    {SYS_fchownat, CHOWN, 1, 2, .value = 3, .flags = 5},
    {SYS_utimensat, TIMES, 1, 2, .value = 3, .flags = 4},
#ifdef SYS_open
    {SYS_open, OPEN, .path = 1, .flags = 2, .value = 3},
    {SYS_creat, OPEN, .path = 1, .value = 2, .implied = O_WRONLY | O_CREAT | O_TRUNC},
    {SYS_access, ACCESS, .path = 1, .value = 2},
    {SYS_mkdir, MKDIR, .path = 1, .value = 2},
    {SYS_mknod, MKNOD, .path = 1, .value = 2},
    {SYS_symlink, SYMLINK, .path = 2, .value = 1},
    {SYS_unlink, UNLINK, .path = 1},
    {SYS_rmdir, UNLINK, .path = 1, .implied = AT_REMOVEDIR},
    {SYS_rename, RENAME, .path = 1, .to_path = 2},
    {SYS_link, LINK, .path = 1, .to_path = 2},
    {SYS_chmod, CHMOD, .path = 1, .value = 2},
    {SYS_chown, CHOWN, .path = 1, .value = 2},
    {SYS_lchown, CHOWN, .path = 1, .value = 2, .implied = AT_SYMLINK_NOFOLLOW},
    {SYS_utime, TIMES, .path = 1, .value = 2},
    {SYS_utimes, TIMES, .path = 1, .value = 2},
    {SYS_futimesat, TIMES, 1, 2, .value = 3},
#endif
};

/* Adds the filter's rules for these calls, with an action for each kind. The call's number is loaded, and stays so. */
struct sock_filter *trap_writes(struct sock_filter *next, unsigned on_names, unsigned on_attributes) {
  for (const struct call *call = CALLS; call < CALLS + COUNT(CALLS); call++) {
    int tested = call->verb == OPEN ? call->flags : call->verb == ACCESS ? call->value : 0;
    unsigned action = call->verb >= TRUNCATE ? on_attributes : on_names, refusal = SECCOMP_RET_ERRNO | EPERM;
    struct sock_filter *test = next++;
    if (tested) *next++ = (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[tested - 1]));
    if (tested) {
      *next++ = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, call->verb == OPEN ? WRITING : W_OK, 1, 0);
      *next++ = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    }
    if (tested && call->verb == OPEN) {
      /* Older versions of Landlock take this for reading, though it empties the file. */
      *next++ = (struct sock_filter)BPF_STMT(BPF_ALU | BPF_AND | BPF_K, O_TRUNC | O_ACCMODE);
      *next++ = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, O_TRUNC | O_ACCMODE, 1, 0);
      *next++ = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, O_TRUNC | O_RDONLY, 0, 1);
      *next++ = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, refusal);
    }
    *next++ = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, action);
    *test = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call->number, 0, next - test - 1);
  }
  return next;
}

struct request {
  const struct job *job;
  const struct call *call;
  int listener, flags;
  struct seccomp_notif notice;
  char path[PATH_MAX], to[PATH_MAX];
  /* The path was written as only a directory's can be. */
  bool names_directory;
};

static uint64_t argument(const struct request *request, int position) {
  return position ? request->notice.data.args[position - 1] : 0;
}

static int outcome(long result) { return result < 0 ? -errno : 0; }

static bool find(struct request *request, int directory, int path, bool follow, char found[PATH_MAX]) {
  char written[PATH_MAX] = "";
  uint64_t address = argument(request, path);
  if (address && !read_memory(request->notice.pid, address, written, sizeof written, true)) return false;
  size_t length = strlen(written);
  enum verb verb = request->call->verb;
  if (!length && (verb < CHMOD || (address && !(request->flags & AT_EMPTY_PATH)))) return false;
  const char *last = strrchr(written, '/') ? strrchr(written, '/') + 1 : written;
  /* Nothing can be made, moved or removed by such a name. */
  if (verb != ACCESS && verb < TRUNCATE && (!strcmp(last, ".") || !strcmp(last, ".."))) return false;
  request->names_directory |= length && !*last;
  int base = directory ? (int)argument(request, directory) : AT_FDCWD;
  if (!locate(request->notice.pid, base, written, follow && length, found)) return false;
  EACH_OPTION(alias, request->job, "--alias") {
    const char *real = next_option(&cursor_, "--to"), *rest = found + strlen(alias);
    if (!strncmp(found, alias, strlen(alias)) && (!*rest || *rest == '/') && !lies_in(request->job, "--write", found))
      return snprintf(found, PATH_MAX, "%s%s", real, strcpy(written, rest)) < PATH_MAX;
  }
  if (!request->job->shm || strncmp(found, "/dev/shm/", 9) || strchr(found + 9, '/')) return true;
  return snprintf(found, PATH_MAX, "%s%s", request->job->shm, strcpy(written, found + 9)) < PATH_MAX;
}

static bool is_shared_memory(const struct job *job, const char *path) {
  return job->shm && !strncmp(path, job->shm, strlen(job->shm));
}

static void answer(const struct request *request, int result) {
  struct seccomp_notif_resp response = {.id = request->notice.id, .error = result < 0 ? result : 0};
  if (result == PASS) response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  if (result != ANSWERED) ioctl(request->listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

/* Descriptors that are open for one request. */
static int held[2], held_count;

static int hold(int descriptor) { return descriptor < 0 ? -1 : (held[held_count++] = descriptor); }

/* A failure here fails the call that uses it, as a missing directory does. */
static int parent_of(const char *path) {
  return hold(open_real(AT_FDCWD, strndupa(path, strrchr(path, '/') - path + 1), O_PATH | O_DIRECTORY));
}

static const char *name_of(const char *path) { return strrchr(path, '/') + 1; }

/* The mode for a new file, under the program's own umask. */
static mode_t new_mode(const struct request *request) {
  umask((mode_t)status_of(request->notice.pid, "\nUmask:", 8, 077));
  return argument(request, request->call->value) & (S_ISVTX | 0777);
}

/* Only a plain file or a pipe is handed over. From a directory's descriptor, the program could walk the host's files. */
static int open_file(const struct request *request, int parent) {
  int flags = request->flags & (WRITING | O_EXCL | O_APPEND | O_SYNC | O_DIRECT | O_NOATIME);
  struct stat stats;
  const char *name = name_of(request->path);
  bool exists = fstatat(parent, name, &stats, AT_SYMLINK_NOFOLLOW) == 0;
  if ((request->flags & O_TMPFILE) == O_TMPFILE) return -EOPNOTSUPP;
  if (request->flags & (O_PATH | O_DIRECTORY) || (exists && !S_ISREG(stats.st_mode) && !S_ISFIFO(stats.st_mode))) return PASS;
  int file = openat(parent, name, flags | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC, exists ? 0600 : new_mode(request));
  if (file < 0) return -errno;
  struct seccomp_notif_addfd gift = {request->notice.id, ADD_AND_ANSWER, file, 0, request->flags & O_CLOEXEC};
  errno = EACCES;
  bool given = fstat(file, &stats) == 0 && (S_ISREG(stats.st_mode) || S_ISFIFO(stats.st_mode)) &&
               fcntl(file, F_SETFL, flags | (request->flags & O_NONBLOCK)) == 0 &&
               ioctl(request->listener, SECCOMP_IOCTL_NOTIF_ADDFD, &gift) >= 0;
  int result = given ? ANSWERED : -errno;
  close(file);
  return result;
}

/* A pipe opens only once it has a reader, and the program's other calls cannot wait for that. */
static int open_patiently(const struct request *request, int parent) {
  int result = open_file(request, parent);
  if (result != -ENXIO || request->flags & O_NONBLOCK) return result;
  pid_t waiter = fork();
  if (waiter != 0) return waiter < 0 ? -EAGAIN : ANSWERED;
  while (is_waiting(request->listener, &request->notice) && (result = open_file(request, parent)) == -ENXIO && !has_signal(request->notice.pid))
    usleep(2000);
  answer(request, result == -ENXIO ? -EINTR : result);
  _exit(0);
}

static int move(const struct request *request) {
  const struct job *job = request->job;
  const char *from = request->path, *to = request->to;
  bool links = request->call->verb == LINK, swaps = !links && request->flags & RENAME_EXCHANGE;
  bool may_take = may_change(job, from, REMOVE), may_put = may_change(job, to, swaps ? REMOVE : REPLACE);
  bool from_own = lies_in(job, "--own", from), to_own = lies_in(job, "--own", to);
  /* This error makes a program copy instead, and so each name in what it moves is judged. */
  if ((may_put && !may_take && (links || from_own)) || (may_take && to_own && !may_put)) return -EXDEV;
  /* The first version of Landlock lets no file move to another directory. */
  bool is_own_move = from_own && to_own && (job->landlock == 1 || is_shared_memory(job, from));
  if (!(may_take && may_put) && !is_own_move) return PASS;
  int source = parent_of(from), target = parent_of(to);
  struct stat stats;
  if (source < 0 || target < 0 || fstatat(source, name_of(from), &stats, AT_SYMLINK_NOFOLLOW) < 0) return -errno;
  if (request->names_directory && !S_ISDIR(stats.st_mode)) return PASS;
  if (!is_own_move && (swaps || !S_ISREG(stats.st_mode)) && (lies_in_git(from) || lies_in_git(to))) return PASS;
  if (links) return outcome(linkat(source, name_of(from), target, name_of(to), 0));

  bool leaves_exemption = is_exempt(job, from) != is_exempt(job, to) && (swaps || is_exempt(job, from));
  if (leaves_exemption && (swaps || S_ISDIR(stats.st_mode))) return -EXDEV;
  unsigned flags = request->flags & (RENAME_NOREPLACE | RENAME_EXCHANGE);
  return outcome(syscall(SYS_renameat2, source, name_of(from), target, name_of(to), flags));
}

static int set_times(const struct request *request, const char *file) {
  uint64_t address = argument(request, request->call->value);
  struct timespec times[2] = {{0, UTIME_NOW}, {0, UTIME_NOW}};
  size_t length = sizeof times;
#ifdef SYS_utime
  if (request->call->number == SYS_utime) length /= 2;
#endif
  if (address && !read_memory(request->notice.pid, address, times, length, false)) return -EFAULT;
  /* The older calls give two numbers of seconds, or microseconds. */
  if (address && length < sizeof times) times[1] = (struct timespec){times[0].tv_nsec, 0}, times[0].tv_nsec = 0;
  for (int at = 0; address && request->call->number != SYS_utimensat && at < 2; at++)
    times[at].tv_nsec = (long)((uint64_t)times[at].tv_nsec * 1000);
  return outcome(utimensat(AT_FDCWD, file, times, 0));
}

/* Through a descriptor, since in its own directories the program can put a link in a file's place at any time. */
static int set_attribute(const struct request *request) {
  struct stat stats;
  int descriptor = hold(open_real(AT_FDCWD, request->path, O_PATH | O_NOFOLLOW));
  if (descriptor < 0 || fstat(descriptor, &stats) < 0) return -errno;
  char file[32];
  snprintf(file, sizeof file, "/proc/self/fd/%d", descriptor);
  uint64_t value = argument(request, request->call->value);
  switch (request->call->verb) {
    case TRUNCATE: return outcome(truncate(file, (off_t)value));
    case CHOWN: return outcome(fchownat(descriptor, "", value, argument(request, request->call->value + 1), AT_EMPTY_PATH));
    case TIMES: return set_times(request, file);
    default:
      if (S_ISLNK(stats.st_mode)) return -EOPNOTSUPP;
      /* Or the next call could not read where the repository has its hooks. */
      if (S_ISDIR(stats.st_mode) && !(value & S_IXUSR) && lies_in_git(request->path)) return -EPERM;
      return outcome(chmod(file, value & (S_ISDIR(stats.st_mode) ? 03777 : 01777)));
  }
}

static int change_name(const struct request *request) {
  enum verb verb = request->call->verb;
  enum change change = verb == MKDIR ? MAKE_DIRECTORY : verb == UNLINK ? REMOVE : verb <= ACCESS ? ALTER : REPLACE;
  bool of_directory = verb == ACCESS || verb == MKDIR || (verb == UNLINK && request->flags & AT_REMOVEDIR);
  bool allowed = may_change(request->job, request->path, change) && !(verb == SYMLINK && lies_in_git(request->path));
  /* Landlock has no say in this question. */
  if (verb == ACCESS && !allowed && lies_in(request->job, "--write", request->path) && access(request->path, F_OK) == 0)
    return -EROFS;
  if (!(allowed || is_shared_memory(request->job, request->path)) || (request->names_directory && !of_directory)) return PASS;
  int parent = parent_of(request->path);
  if (parent < 0) return -errno;
  const char *name = name_of(request->path);
  uint64_t value = argument(request, request->call->value);
  char target[PATH_MAX];
  switch (verb) {
    case OPEN: return open_patiently(request, parent);
    case ACCESS: return outcome(faccessat(parent, name, (int)value, 0));
    case MKDIR: return outcome(mkdirat(parent, name, new_mode(request)));
    case UNLINK: return outcome(unlinkat(parent, name, request->flags));
    case MKNOD:
      if (S_ISCHR(value) || S_ISBLK(value)) return -EPERM;
      return outcome(mknodat(parent, name, (value & S_IFMT) | new_mode(request), 0));
    default:
      if (!read_memory(request->notice.pid, value, target, sizeof target, true)) return -EFAULT;
      return outcome(symlinkat(target, parent, name));
  }
}

static int perform(struct request *request) {
  const struct job *job = request->job;
  const struct call *call = request->call;
  int flags = request->flags = (int)argument(request, call->flags) | call->implied;
  bool follows = call->verb == OPEN   ? !(flags & O_NOFOLLOW) && (flags & (O_CREAT | O_EXCL)) != (O_CREAT | O_EXCL)
                 : call->verb == LINK ? flags & AT_SYMLINK_FOLLOW
                                      : (call->verb == ACCESS || call->verb >= TRUNCATE) && !(flags & AT_SYMLINK_NOFOLLOW);
  errno = EPERM;
  bool found = find(request, call->directory, call->path, follows, request->path) &&
               (!call->to_path || find(request, call->to_directory, call->to_path, false, request->to));
  /* Nobody else can see the mode or the times of a file that has no name. */
  int unfound = errno == ENOENT || errno == ENOTDIR ? -errno : errno == ESTALE && call->verb > TRUNCATE ? 0 : -EPERM;
  /* Or its process id may have become another's while we looked. */
  if (!is_waiting(request->listener, &request->notice)) return ANSWERED;
  if (call->verb < TRUNCATE) return !found ? PASS : call->to_path ? move(request) : change_name(request);

  if (found && may_change(job, request->path, ALTER)) return set_attribute(request);
  /* Without read-only mounts, the kernel would refuse none of these. */
  if (job->namespaces) return PASS;
  return !found ? unfound : lies_in(job, "--own", request->path) ? set_attribute(request) : -EPERM;
}

void answer_call(const struct job *job, int listener) {
  static struct request request;
  request.job = job, request.listener = listener, request.names_directory = false;
  request.notice = (struct seccomp_notif){0};
  if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &request.notice) < 0) return;
  if (request.notice.data.nr == SYS_connect) return answer_connect(listener, &request.notice);
  for (request.call = CALLS; request.call->number != request.notice.data.nr;) request.call++;
  mode_t mask = umask(077);
  answer(&request, perform(&request));
  umask(mask);
  while (held_count) close(held[--held_count]);
}
