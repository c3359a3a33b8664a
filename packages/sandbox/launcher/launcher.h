/*
 * symbi-launch starts a program, confines it if asked to, and sees to it that none of its descendants outlives it.
 *
 *   symbi-launch run JOB   runs one program on the launcher's own streams, and exits as it did
 *   symbi-launch serve     runs one program after another, speaking the protocol in serve.c
 *   symbi-launch probe     prints the kernel's Landlock ABI, the errno of making namespaces and of brokering writes, and its path
 *   symbi-launch keep PATH is the keeper in a container, and takes its job from that socket
 *
 * A confined job is three processes. The launcher stays outside, and makes the program's writes for it (writes.c). Its
 * child, the keeper, builds the program's view of the files, and watches over all that it starts (keeper.c).
 *
 * A JOB is options, each with one value, then `--`, the program's path, and its whole argv. Paths are real, and one
 * that does not exist is passed over.
 *
 *   --cwd DIR, --env NAME=VALUE   without any --env, the environment is the launcher's
 *   --scratch DIR                 is removed when the job ends
 *   --with namespaces             confines it to a view of its own, which the path options build in their order
 *   --landlock ABI                confines it with that version of Landlock
 *   --with network                the host's network
 *   --with nesting                it may make a sandbox of its own
 *   --with display                with the network, it may reach abstract sockets, which an X client insists on
 *   --with override               root may use others' files, where it works in another's directory
 *   --with own-sockets            the launcher connects for it, and to no Unix socket but its own (sockets.c)
 *   --with no-sockets             it can make no Unix socket but a pair
 *   --broker SOCKET, --port N     127.0.0.1:N leads to this socket
 *   --memory MB, --processes N    the job is killed when it has more
 *
 *   --read PATH, --list DIR       it may read this, or only list it
 *   --own PATH                    it may write this directly
 *   --deny PATH, --empty PATH     cannot be opened, or seems empty
 *   --hidden PATH, --absent PATH  the job is killed when this is made or replaced, or is there at all (hidden.c)
 *   --dir DIR, --link P --to T    is made in the view
 *   --shortcut P --to T           a link that the program makes for itself, where it can
 *   --shm PREFIX                  without namespaces, the launcher keeps /dev/shm/NAME at PREFIXNAME
 *   --write PATH                  the launcher writes this for it, but for what the rest say (protect.c)
 *   --protect PATH, --keep PATH   cannot be changed, or only cannot be removed or replaced
 *   --alone PATH                  cannot be made again, since the program would not see the new one
 *   --name NAME, --exempt NAME    nothing of the first name can be changed, unless it lies below the second
 *   --setting NAME                nor can anything of this name in a repository
 *   --alias P --to T              the program knows T as P too
 *
 *   --meet SOCKET                 the view is a container, whose keeper calls here (container.c)
 *   --engine WORD, --remove WORD  the commands that run that container, and that remove it if the first one fails
 *   --engine-env NAME=VALUE       their environment
 *   --mounted PATH                the job does not start if this is a link, or is replaced while the container starts
 */
#pragma once
#define _GNU_SOURCE
#include <dirent.h>
#include <limits.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

struct job {
  char **options; /* Up to the `--`. */
  char *program;
  char **argv;
  const char *cwd, *broker, *shm, *meeting;
  int landlock, port;
  long memory_mb, processes;
  bool confined, namespaces, network, nesting, display, override, writes, own_sockets, no_sockets;
};

/*
 * How a job ended: "exited", "signalled", "stopped", "memory", "processes", "hidden" with the place of that path among the
 * job's words, or the step that failed with its errno. A container's may also be "engine" or "moved", if it did not
 * start, and "lost".
 */
struct ending {
  char word[16];
  int number;
};

/* job.c */
#define EACH_OPTION(value, job, name) \
  for (char **cursor_ = (job)->options, *value; (value = next_option(&cursor_, name));)
bool parse_job(char **words, struct job *job);
char **split_words(char *bytes, size_t length);
char *next_option(char ***cursor, const char *name);
char **values_of(const struct job *job, const char *name);
struct ending ending_of(const char *word, int number);
pid_t start_program(const struct job *job, const int *streams, struct ending *failure);
void make_shortcuts(const struct job *job);

/* family.c */
struct family {
  pid_t program; /* 0 once it has been reaped. */
  struct ending ending;
  long long kill_at; /* 0 until the family is being ended. */
};
struct process {
  pid_t pid, parent;
  long threads, pages;
};
bool next_descendant(DIR *processes, struct process *process);
long long now_ms(void);
int adopt_orphans(void);
bool asked_to_stop(int signals);
void stop_family(struct family *family);
void kill_family(struct family *family, const char *why);
bool tend_family(struct family *family, int signals);
int patience_ms(const struct family *family);

/* running.c: a job as the launcher sees it, confined or not. */
enum { SIGNALS, KEEPER, WRITES, CONNECTIONS, HIDDEN, JOB_WATCHES };
struct running {
  const struct job *job;
  struct family family;
  struct pollfd *watched; /* JOB_WATCHES of them. */
  int exposed;            /* What `changed_hidden` gave, once that was not 0. */
  long long look_at, give_up_at;
};
bool start_job(struct running *running, const int *streams, int interruption);
void stop_job(struct running *running);
bool is_exposed(struct running *running);
bool tend_job(struct running *running);
int job_patience_ms(const struct running *running);

/* hidden.c */
int watch_hidden(const struct job *job);
int changed_hidden(void);
void forget_mounts(void);

/* container.c */
int start_container(const struct job *job, const int *streams, int signals, int interruption, struct ending *failure);
void end_container(const struct job *job);
void reap_children(void);

/* keeper.c. A message is an `ending`, or one of "writes", "connections" and "reader" with a descriptor. */
int start_keeper(bool namespaces, bool network);
bool send_words(int keeper, const char *purpose, const struct job *job);
bool send_job(int keeper, const struct job *job, const int *streams);
bool send_message(int socket, struct ending message, int descriptor);
bool receive_message(int socket, struct ending *message, int *descriptor);
int keep_container(const char *meeting);
int probe_namespaces(void);

/* spare.c */
int keeper_for(const struct job *job);
void prepare_keeper(void);

/* Each of the rest returns false or -1, with errno set, if it could not do all of its work. */

/* view.c */
#define DEVICES "/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty"
#define PRIVATE_DIRECTORIES "/tmp", "/dev/shm", "/run/symbi-home"
bool begin_view(void);
bool enter_view(const struct job *job, bool terminal);

/* confine.c and syscalls.c */
int open_real(int directory, const char *path, int flags);
int landlock_abi(void);
bool gather_rules(const struct job *job);
bool restrict_files(void);
bool restrict_privileges(const struct job *job);
bool restrict_syscalls(const struct job *job);
bool hand_over_calls(const struct job *job, int launcher);
int probe_brokering(void);

/* writes.c, sockets.c, locate.c and protect.c */
struct sock_filter *trap_writes(struct sock_filter *next, unsigned on_names, unsigned on_attributes);
void answer_call(const struct job *job, int listener);
void answer_connect(int listener, const struct seccomp_notif *notice);
bool is_waiting(int listener, const struct seccomp_notif *notice);
uint64_t status_of(pid_t process, const char *field, int base, uint64_t otherwise);
bool has_signal(pid_t process);
int open_as_seen(pid_t process, const char *path);
void read_through(int keeper);
bool read_memory(pid_t process, uint64_t address, void *into, size_t length, bool text);
bool locate(pid_t process, int directory, const char *path, bool follow, char found[PATH_MAX]);
enum change { ALTER, MAKE_DIRECTORY, REPLACE, REMOVE };
bool lies_in(const struct job *job, const char *option, const char *path);
bool may_change(const struct job *job, const char *path, enum change change);
bool lies_in_git(const char *path);
bool is_exempt(const struct job *job, const char *path);

/* usage.c */
const char *exceeded_limit(const struct job *job, int *next_look_ms);

/* network.c */
bool raise_loopback(void);
int listen_on_loopback(int port);
int listen_at(const char *path);
int connect_to(const char *path);
void relay_connection(int listener, const char *path);

/* main.c, scratch.c and serve.c */
void close_from(int first);
void remove_scratch(const struct job *job);
int serve(int signals);
