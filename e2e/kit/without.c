/* without MECHANISM PROGRAM ARG...: runs a program as on a host that lacks `landlock`, `namespaces` or a `listener`. */
#define _GNU_SOURCE
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LANDLOCK_CREATE_RULESET = 444 };

int main(int argc, char **argv) {
  if (argc < 3) return 2;
  int lacks_landlock = !strcmp(argv[1], "landlock"), lacks_namespaces = !strcmp(argv[1], "namespaces");
  struct sock_filter rules[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, LANDLOCK_CREATE_RULESET, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, lacks_landlock ? SECCOMP_RET_ERRNO | ENOSYS : SECCOMP_RET_ALLOW),
      /* As Docker's default profile does. */
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 1, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_unshare, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[0])),
      BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, lacks_namespaces ? SECCOMP_RET_ERRNO | EPERM : SECCOMP_RET_ALLOW),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
  unsigned flags = lacks_landlock || lacks_namespaces ? 0 : SECCOMP_FILTER_FLAG_NEW_LISTENER;
  long listener = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ? -1 : syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter);
  if (listener < 0) return 1;
  /* A listener counts for as long as someone holds it. */
  if (flags && fork() == 0) {
    prctl(PR_SET_PDEATHSIG, 9);
    for (int stream = 0; stream < 3; stream++) close(stream);
    pause();
  }
  execv(argv[2], argv + 2);
  return 1;
}
