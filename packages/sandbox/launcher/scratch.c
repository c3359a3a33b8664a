/* Removes a job's scratch directories. */
#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The program chose what is in here, so no link is followed. Nothing of it is running any more. */
static void remove_tree(int parent, const char *name, int depth) {
  if (unlinkat(parent, name, 0) == 0 || errno != EISDIR) return;
  if (unlinkat(parent, name, AT_REMOVEDIR) == 0 || depth > 256) return;
  if (fchmodat(parent, name, 0700, 0) < 0) return;
  int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  DIR *directory = fd < 0 ? NULL : fdopendir(fd);
  if (!directory) return;
  for (struct dirent *entry; (entry = readdir(directory));)
    if (strcmp(entry->d_name, ".") && strcmp(entry->d_name, "..")) remove_tree(fd, entry->d_name, depth + 1);
  closedir(directory);
  unlinkat(parent, name, AT_REMOVEDIR);
}

void remove_scratch(const struct job *job) {
  EACH_OPTION(path, job, "--scratch") remove_tree(AT_FDCWD, path, 0);
}
