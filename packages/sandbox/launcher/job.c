/* Reads a job, and starts its program. */
#include "launcher.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

bool parse_job(char **words, struct job *job) {
  *job = (struct job){.options = words};
  for (; *words && strcmp(*words, "--"); words += 2) {
    const char *name = words[0], *value = words[1];
    if (!value) return false;
    if (!strcmp(name, "--cwd")) job->cwd = value;
    else if (!strcmp(name, "--broker")) job->broker = value;
    else if (!strcmp(name, "--shm")) job->shm = value;
    else if (!strcmp(name, "--meet")) job->meeting = value;
    else if (!strcmp(name, "--port")) job->port = atoi(value);
    else if (!strcmp(name, "--landlock")) job->landlock = atoi(value);
    else if (!strcmp(name, "--memory")) job->memory_mb = atol(value);
    else if (!strcmp(name, "--processes")) job->processes = atol(value);
    else if (!strcmp(name, "--write")) job->writes = true;
    else if (strcmp(name, "--with")) continue;
    else if (!strcmp(value, "namespaces")) job->namespaces = true;
    else if (!strcmp(value, "network")) job->network = true;
    else if (!strcmp(value, "nesting")) job->nesting = true;
    else if (!strcmp(value, "display")) job->display = true;
    else if (!strcmp(value, "override")) job->override = true;
    else if (!strcmp(value, "own-sockets")) job->own_sockets = true;
    else if (!strcmp(value, "no-sockets")) job->no_sockets = true;
  }
  if (!*words || !words[1] || !words[2]) return false;
  job->confined = job->namespaces || job->landlock;
  job->program = words[1];
  job->argv = words + 2;
  return true;
}

/* The words in these bytes, each of which is ended by NUL. */
char **split_words(char *bytes, size_t length) {
  size_t count = 0;
  for (size_t at = 0; at < length; at++) count += !bytes[at];
  char **words = calloc(count + 2, sizeof *words), **next = words;
  for (char *word = bytes; words && word < bytes + length; word += strlen(word) + 1) *next++ = word;
  return words;
}

/* The value of the next option with this name, or NULL. The cursor starts at a parsed job's options. */
char *next_option(char ***cursor, const char *name) {
  while (strcmp(**cursor, "--")) {
    char **option = *cursor;
    *cursor += 2;
    if (!strcmp(*option, name)) return option[1];
  }
  return NULL;
}

struct ending ending_of(const char *word, int number) {
  struct ending ending = {.number = number};
  strncpy(ending.word, word, sizeof ending.word - 1);
  return ending;
}

/* The values of all options with this name, and then NULL. The caller frees the list. */
char **values_of(const struct job *job, const char *name) {
  char **values = calloc(job->argv - job->options, sizeof *values), **cursor = job->options;
  size_t count = 0;
  while (values && (values[count] = next_option(&cursor, name))) count++;
  return values;
}

/* With streams of its own, a program gets a session with no terminal. On ours, it gets the terminal's foreground. */
static bool take_streams(const int *streams) {
  if (!streams) return setpgid(0, 0) == 0 && (!isatty(0) || tcsetpgrp(0, getpid()) == 0);
  return setsid() >= 0 && dup2(streams[0], 0) >= 0 && dup2(streams[1], 1) >= 0 && dup2(streams[2], 2) >= 0;
}

/* A home that lasts holds whatever the last program left there, so only a process that is confined makes these. */
void make_shortcuts(const struct job *job) {
  EACH_OPTION(path, job, "--shortcut") {
    const char *target = next_option(&cursor_, "--to");
    if (symlink(target, path) == 0 || errno != ENOENT) continue;
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
      *slash = 0;
      mkdir(path, 0700);
    }
    if (symlink(target, path) < 0) continue;
  }
}

/* Only the keeper can look into an image. Unlike execvp(3), this hands no file to a shell. */
static void execute_on_path(const struct job *job, char **environment) {
  const char *rest = "";
  for (char **variable = environment; *variable; variable++)
    if (!strncmp(*variable, "PATH=", 5)) rest = *variable + 5;
  int error = ENOENT;
  for (size_t length; *rest && error != ENOEXEC; rest += length + (rest[length] == ':')) {
    char path[PATH_MAX];
    length = strcspn(rest, ":");
    if (length + strlen(job->program) + 2 > sizeof path) continue;
    strcpy(stpcpy(mempcpy(path, rest, length), "/"), job->program);
    execve(path, job->argv, environment);
    if (errno != ENOENT && errno != ENOTDIR) error = errno;
  }
  errno = error;
}

/* Returns only on failure, with the step that failed. A program never runs with part of its confinement. */
static const char *become_program(const struct job *job, const int *streams, char **environment) {
  if (!take_streams(streams)) return "streams";
  if (job->cwd && chdir(job->cwd) < 0) return "cwd";
  if (job->confined) {
    if (!restrict_privileges(job)) return "privileges";
    if (job->landlock && !restrict_files()) return "landlock";
    if (job->meeting && !restrict_syscalls(job)) return "seccomp";
    if (!job->namespaces) make_shortcuts(job);
  }
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  /* In case its parent is killed. */
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (*job->program == '/') execve(job->program, job->argv, environment);
  else execute_on_path(job, environment);
  return "exec";
}

/* The program's process id once it runs, or -1 with `failure` filled in. */
pid_t start_program(const struct job *job, const int *streams, struct ending *failure) {
  char **variables = values_of(job, "--env");
  /*
   * The child borrows our memory until it has become the program, which saves a copy and lets it report through `step`
   * and errno. So all that `become_program` reaches must keep to system calls: no allocation, no stdio, no exit().
   */
  const char *volatile step = NULL;
  pid_t pid = variables ? vfork() : -1;
  if (pid == 0) {
    step = become_program(job, streams, *variables ? variables : environ);
    _exit(127);
  }
  int error = errno;
  free(variables);
  if (pid > 0 && !step) return pid;
  *failure = ending_of(step ? step : "fork", error);
  if (pid > 0) waitpid(pid, NULL, 0);
  return -1;
}
