/*
 * Namespaces and a view take longer to make than most programs take to run, so the next job's are made while we are
 * idle. Where the last two jobs had the same view, the spare keeper builds that one ahead.
 */
#include "launcher.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A job's words, cut down to what makes its view. */
struct view {
  char *words;
  size_t length;
  bool network;
};

static struct view last;
static bool repeats;
static int spare = -1;
/* Of the files that the spare's view was built from, or 0 if it has none yet. */
static uint64_t built_from;

static bool shapes_view(const char *name) {
  static const char *const names[] = {"--with", "--read", "--own", "--deny", "--empty", "--dir",
                                      "--link", "--shortcut", "--to", "--landlock"};
  for (size_t at = 0; at < COUNT(names); at++)
    if (!strcmp(name, names[at])) return true;
  return false;
}

static struct view view_of(const struct job *job) {
  struct view view = {.network = job->network};
  FILE *words = open_memstream(&view.words, &view.length);
  if (!words) _exit(1);
  for (char **option = job->options; strcmp(*option, "--"); option += 2)
    if (shapes_view(*option)) fprintf(words, "%s%c%s%c", option[0], 0, option[1], 0);
  /* A keeper needs to know only whether there is any. */
  if (job->writes) fwrite("--write\0", sizeof "--write\0", 1, words);
  fwrite("--\0none\0none", sizeof "--\0none\0none", 1, words);
  if (fclose(words)) _exit(1);
  return view;
}

/* A mount holds on to the file that was there when it was made, and a cover falls off a file that is replaced. */
static uint64_t fingerprint_of(const struct job *job) {
  uint64_t hash = 1;
  for (char **option = job->options; strcmp(*option, "--"); option += 2) {
    struct stat stats = {0};
    bool covers = !strcmp(*option, "--deny") || !strcmp(*option, "--empty");
    if (!covers && strcmp(*option, "--read") && strcmp(*option, "--own")) continue;
    lstat(option[1], &stats);
    uint64_t facts[] = {stats.st_dev, stats.st_ino, covers * stats.st_ctim.tv_sec, covers * stats.st_ctim.tv_nsec};
    for (size_t at = 0; at < COUNT(facts); at++) hash = (hash ^ facts[at]) * 0x100000001b3;
  }
  return hash | 1;
}

/* Gives the socket to a keeper that can take this job, or -1. */
int keeper_for(const struct job *job) {
  int ready = spare;
  spare = -1;
  if (job->namespaces) {
    struct view view = view_of(job);
    repeats = view.length == last.length && !memcmp(view.words, last.words, view.length);
    bool fits = built_from ? repeats && built_from == fingerprint_of(job) : view.network == last.network;
    free(last.words);
    last = view;
    if (ready >= 0 && fits) return ready;
  }
  if (ready >= 0) close(ready);
  return job->confined ? start_keeper(job->namespaces, job->network) : -1;
}

void prepare_keeper(void) {
  struct job ahead;
  char **words = repeats ? split_words(last.words, last.length) : NULL;
  built_from = words && parse_job(words, &ahead) ? fingerprint_of(&ahead) : 0;
  spare = start_keeper(true, last.network);
  if (spare >= 0 && built_from) send_words(spare, "view", &ahead);
  free(words);
}
