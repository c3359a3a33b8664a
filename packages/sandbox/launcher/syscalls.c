/* A seccomp filter for the ways out that neither Landlock nor namespaces cover. */
#include "launcher.h"

#include <errno.h>
#include <linux/audit.h>
#include <linux/fs.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#if defined(__x86_64__)
#define OWN_ARCH AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define OWN_ARCH AUDIT_ARCH_AARCH64
#else
#error "The filter knows only x86-64 and arm64."
#endif

/* Newer than many headers, and the same on both architectures. */
enum { FCHMODAT2 = 452, SETXATTRAT = 463, REMOVEXATTRAT = 466, FILE_SETATTR = 469, WAIT_KILLABLE = 1 << 5, WAKE_ON_SAME_CORE = 1 };
#define SET_LISTENER_FLAGS SECCOMP_IOW(4, __u64)

#define X32_CALLS 0x40000000
#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define SKIP_IF(value, count) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, count, 0)
#define SKIP_UNLESS(value, count) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, count)
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)
#define ALLOW SECCOMP_RET_ALLOW
#define FAIL(error) (SECCOMP_RET_ERRNO | (error))
#define WHEN(number, action) SKIP_UNLESS(number, 1), RETURN(action)
#define DENY(call) WHEN(SYS_##call, FAIL(ENOSYS))
#define SHARED(call) WHEN(SYS_##call, job->namespaces ? ALLOW : FAIL(ENOSYS))
#define PLAIN_MODE(number, position) \
  SKIP_UNLESS(number, 4), LOAD(args[position]), BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, S_ISUID, 0, 1), RETURN(FAIL(EPERM)), RETURN(ALLOW)
#define NOT_AT_KEEPER(call) \
  SKIP_UNLESS(SYS_##call, 4), LOAD(args[0]), SKIP_UNLESS(1, 1), RETURN(job->meeting ? FAIL(EPERM) : ALLOW), RETURN(ALLOW)
#define BY_SOCKET_TYPE(connected, other)                                                    \
  LOAD(args[1]), BPF_STMT(BPF_ALU | BPF_AND | BPF_K, ~(unsigned)(SOCK_CLOEXEC | SOCK_NONBLOCK)), \
      SKIP_IF(SOCK_STREAM, 2), SKIP_IF(SOCK_SEQPACKET, 1), RETURN(other), RETURN(connected)
#define UNSUPPORTED(number) WHEN(number, FAIL(EOPNOTSUPP))

/* With a listener it gives that descriptor. Older kernels let a signal repeat a call that is being answered. */
static int install(struct sock_filter *rules, size_t count, bool listens) {
  struct sock_fprog filter = {count, rules};
  unsigned flags = listens ? SECCOMP_FILTER_FLAG_NEW_LISTENER | WAIT_KILLABLE : 0;
  long result = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter);
  if (result < 0 && errno == EINVAL) result = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags & ~WAIT_KILLABLE, &filter);
  return (int)result;
}

/* For a keeper, whose program inherits it, or in a container for the program. */
bool restrict_syscalls(const struct job *job) {
  const unsigned with_network = job->network ? ALLOW : FAIL(EACCES);
  const unsigned with_any_network = job->namespaces ? ALLOW : with_network;
  const unsigned local_streams = job->no_sockets ? FAIL(EACCES) : with_any_network;
  /* A datagram can be sent to an address that no filter sees. */
  const unsigned local_datagrams = job->own_sockets ? FAIL(EACCES) : local_streams;
  struct sock_filter rules[] = {
      /* Another architecture numbers its calls differently, and would pass every rule below. */
      LOAD(arch), SKIP_IF(OWN_ARCH, 1), RETURN(SECCOMP_RET_KILL_PROCESS),
      LOAD(nr), BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, X32_CALLS, 0, 1), RETURN(FAIL(ENOSYS)),

      /* A filter cannot see what a ring or openat2 is asked. Keyrings, queues and System V objects are the host's. */
      DENY(io_uring_setup), DENY(openat2), DENY(add_key), DENY(request_key), DENY(keyctl),
      DENY(bpf), DENY(perf_event_open), DENY(syslog), SHARED(mq_open), SHARED(mq_unlink),
      SHARED(shmget), SHARED(shmat), SHARED(shmctl), SHARED(msgget), SHARED(msgsnd), SHARED(msgrcv), SHARED(msgctl),
      SHARED(semget), SHARED(semop), SHARED(semtimedop), SHARED(semctl),

      /* An ACL could open a private file to other users. Programs know this error from simpler file systems. */
      UNSUPPORTED(SYS_setxattr), UNSUPPORTED(SYS_lsetxattr), UNSUPPORTED(SYS_fsetxattr), UNSUPPORTED(SETXATTRAT),
      UNSUPPORTED(SYS_removexattr), UNSUPPORTED(SYS_lremovexattr), UNSUPPORTED(SYS_fremovexattr),
      UNSUPPORTED(REMOVEXATTRAT), UNSUPPORTED(FILE_SETATTR),
      SKIP_UNLESS(SYS_ioctl, 5), LOAD(args[1]), SKIP_IF(FS_IOC_SETFLAGS, 1), SKIP_UNLESS(FS_IOC_FSSETXATTR, 1),
      RETURN(FAIL(EOPNOTSUPP)), RETURN(ALLOW),

      /* A set-user-id file would give its owner's rights to whoever runs it later. */
      PLAIN_MODE(SYS_openat, 3), PLAIN_MODE(SYS_mknodat, 2), PLAIN_MODE(SYS_fchmod, 1), PLAIN_MODE(SYS_fchmodat, 2),
      PLAIN_MODE(FCHMODAT2, 2),
#ifdef SYS_open
      PLAIN_MODE(SYS_open, 2), PLAIN_MODE(SYS_creat, 1), PLAIN_MODE(SYS_mknod, 1), PLAIN_MODE(SYS_chmod, 1),
#endif

      /* With the limits of another process, a program could cripple the keeper that is to end it. */
      SKIP_UNLESS(SYS_prlimit64, 4), LOAD(args[0]), SKIP_IF(0, 1), RETURN(FAIL(EPERM)), RETURN(ALLOW),

      /* gVisor would let a program stop the first process of its container. */
      NOT_AT_KEEPER(kill), NOT_AT_KEEPER(tkill), NOT_AT_KEEPER(tgkill), NOT_AT_KEEPER(rt_sigqueueinfo), NOT_AT_KEEPER(rt_tgsigqueueinfo),

      /* Programs talk to their children over a pair. Only one of datagrams can also be aimed at an address. */
      SKIP_UNLESS(SYS_socketpair, 6), BY_SOCKET_TYPE(ALLOW, local_datagrams),

      /* Namespaces contain these four families, and not every other. */
      SKIP_IF(SYS_socket, 1), RETURN(ALLOW), LOAD(args[0]),
      SKIP_UNLESS(AF_UNIX, 6), BY_SOCKET_TYPE(local_streams, local_datagrams),
      SKIP_IF(AF_INET, 3), SKIP_IF(AF_INET6, 2), SKIP_IF(AF_NETLINK, 1), RETURN(with_network), RETURN(with_any_network),
  };
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && install(rules, COUNT(rules), false) == 0;
}

/* A second filter, which hands the launcher the calls that change files, and those that connect. */
bool hand_over_calls(const struct job *job, int launcher) {
  const unsigned ask = SECCOMP_RET_USER_NOTIF;
  bool traps_writes = job->writes || !job->namespaces;
  if (!traps_writes && !job->own_sockets) return true;
  struct sock_filter rules[256] = {LOAD(nr), WHEN(SYS_connect, job->own_sockets ? ask : ALLOW)};
  /* A program with nothing to write can do without us, and then changes no attribute at all. */
  for (bool listens = true;; listens = false) {
    struct sock_filter *last = rules + 3;
    if (traps_writes) last = trap_writes(last, listens ? ask : ALLOW, listens ? ask : FAIL(EPERM));
    *last = (struct sock_filter)RETURN(ALLOW);
    int listener = install(rules, last + 1 - rules, listens);
    if (!listens) return listener == 0;
    if (listener < 0 && !job->writes && !job->own_sockets) continue;
    if (listener >= 0) ioctl(listener, SET_LISTENER_FLAGS, WAKE_ON_SAME_CORE);
    return listener >= 0 && send_message(launcher, ending_of("writes", 0), listener);
  }
}

/* Gives the errno, or 0. A process can have only one listener, and some hosts do not let a parent read its child. */
int probe_brokering(void) {
  static char sign = 1;
  struct sock_filter rule = RETURN(ALLOW);
  prctl(PR_SET_DUMPABLE, 1);
  pid_t child = fork();
  if (child == 0) _exit(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || install(&rule, 1, true) < 0 ? errno : raise(SIGSTOP));
  int status;
  if (child < 0 || waitpid(child, &status, WUNTRACED) < 0) return errno;
  if (!WIFSTOPPED(status)) return WIFEXITED(status) ? WEXITSTATUS(status) : EPERM;
  bool readable = read_memory(child, (uintptr_t)&sign, &sign, 1, false);
  kill(child, SIGKILL);
  return readable ? 0 : EACCES;
}
