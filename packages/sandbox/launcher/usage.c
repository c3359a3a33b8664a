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
  long processes, kb;
};

/* Quick, and too high: it counts files, and counts what processes share once for each. */
static long resident_kb(const struct process *process) { return process->pages * (getpagesize() / 1024); }

static long own_kb(const struct process *process) {
  char line[256];
  snprintf(line, sizeof line, "/proc/%d/smaps_rollup", process->pid);
  FILE *file = fopen(line, "re");
  if (!file) return resident_kb(process);
  long total = 0;
  while (fgets(line, sizeof line, file))
    if (!strncmp(line, "Pss_Anon:", 9) || !strncmp(line, "Pss_Shmem:", 10) || !strncmp(line, "SwapPss:", 8))
      total += atol(strchr(line, ':') + 1);
  fclose(file);
  return total;
}

static struct usage measure(const struct job *job, long (*kb_of)(const struct process *)) {
  static const char *const in_memory[] = {PRIVATE_DIRECTORIES};
  enum { TMPFS = 0x01021994, READ_ONLY = 1 };
  struct usage usage = {0, 0};
  struct statfs stats;
  for (size_t at = 0; job->namespaces && at < COUNT(in_memory); at++)
    if (statfs(in_memory[at], &stats) == 0 && stats.f_type == TMPFS && !(stats.f_flags & READ_ONLY))
      usage.kb += (long)(stats.f_blocks - stats.f_bfree) * (stats.f_bsize / 1024);
  DIR *processes = opendir("/proc");
  /* It stops at the limit, so that a family cannot outrun the count. */
  for (struct process each; usage.processes <= job->processes && next_descendant(processes, &each); usage.processes++)
    usage.kb += kb_of(&each) + each.threads * THREAD_KB;
  if (processes) closedir(processes);
  return usage;
}

/* The limit that the family is over, or NULL. */
const char *exceeded_limit(const struct job *job, int *next_look_ms) {
  long long began = now_ms();
  struct usage usage = measure(job, resident_kb);
  long most_kb = job->memory_mb * 1024;
  if (usage.processes <= job->processes && usage.kb > most_kb) usage = measure(job, own_kb);

  long by_memory = (most_kb - usage.kb) / KB_PER_MS, by_processes = (job->processes - usage.processes) / PROCESSES_PER_MS;
  long pause = by_memory < by_processes ? by_memory : by_processes, least = SOONEST_MS + 4 * (long)(now_ms() - began);
  if (pause < least) pause = least;
  *next_look_ms = pause > LATEST_MS ? LATEST_MS : (int)pause;
  return usage.processes > job->processes ? "processes" : usage.kb > most_kb ? "memory" : NULL;
}
