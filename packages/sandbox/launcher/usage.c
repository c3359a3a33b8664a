/*
 * Measures what a keeper's family uses. An ordinary user has no control group to do that, and resource limits bind
 * neither root nor a family as a whole.
 */
#include "launcher.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statfs.h>
#include <unistd.h>

/* About the fastest that a family grows, which says how long it can be left alone. */
enum { KB_PER_MS = 8192, PROCESSES_PER_MS = 16, SOONEST_MS = 10, LATEST_MS = 500, THREAD_KB = 32 };

struct usage {
  long processes, kb, shared_kb;
};

/* Quick, and too high: it counts files, and counts what processes share once for each. */
static void add_resident(struct usage *usage, const struct process *process) {
  usage->kb += process->pages * (getpagesize() / 1024);
}

static void add_own(struct usage *usage, const struct process *process) {
  char line[256];
  snprintf(line, sizeof line, "/proc/%d/smaps_rollup", process->pid);
  FILE *file = fopen(line, "re");
  if (!file) return add_resident(usage, process);
  while (fgets(line, sizeof line, file)) {
    if (!strncmp(line, "Pss_Anon:", 9) || !strncmp(line, "SwapPss:", 8)) usage->kb += atol(line + 9);
    if (!strncmp(line, "Pss_Shmem:", 10)) usage->shared_kb += atol(line + 10);
  }
  fclose(file);
}

static struct usage measure(const struct job *job, void (*add)(struct usage *, const struct process *)) {
  static const char *const in_memory[] = {PRIVATE_DIRECTORIES};
  enum { TMPFS = 0x01021994, READ_ONLY = 1 };
  struct usage usage = {0};
  long files_kb = 0;
  struct statfs stats;
  for (size_t at = 0; job->namespaces && at < COUNT(in_memory); at++)
    if (statfs(in_memory[at], &stats) == 0 && stats.f_type == TMPFS && !(stats.f_flags & READ_ONLY))
      files_kb += (long)(stats.f_blocks - stats.f_bfree) * (stats.f_bsize / 1024);
  DIR *processes = opendir("/proc");
  /* It stops at the limit, so that a family cannot outrun the count. */
  for (struct process each; usage.processes <= job->processes && next_descendant(processes, &each); usage.processes++)
    add(&usage, &each), usage.kb += each.threads * THREAD_KB;
  if (processes) closedir(processes);
  /* What is mapped may be those same files. */
  usage.kb += files_kb > usage.shared_kb ? files_kb : usage.shared_kb;
  return usage;
}

/* The limit that the family is over, or NULL. */
const char *exceeded_limit(const struct job *job, int *next_look_ms) {
  long long began = now_ms();
  struct usage usage = measure(job, add_resident);
  long most_kb = job->memory_mb * 1024;
  if (usage.processes <= job->processes && usage.kb > most_kb) usage = measure(job, add_own);

  long by_memory = (most_kb - usage.kb) / KB_PER_MS, by_processes = (job->processes - usage.processes) / PROCESSES_PER_MS;
  long pause = by_memory < by_processes ? by_memory : by_processes, least = SOONEST_MS + 4 * (long)(now_ms() - began);
  if (pause < least) pause = least;
  *next_look_ms = pause > LATEST_MS ? LATEST_MS : (int)pause;
  return usage.processes > job->processes ? "processes" : usage.kb > most_kb ? "memory" : NULL;
}
