/* The kernel's GPIO character device (uAPI v2), imitated with the files in $FAKE_CHIP_FOLDER.
 *
 * A chip is the file dev/gpiochipN, which holds its label. Beside it:
 *   gpiochipN.refuse     an errno that opening it fails with
 *   gpiochipN.dead       there once the chip has gone, and every request fails
 *   gpiochipN.L          a FIFO of edge events. Holding line L is holding this open and locked.
 *   gpiochipN.L.flags    how the line was last requested
 *   gpiochipN.L.user     by whom
 *   gpiochipN.L.driver   the name of a kernel driver that has the line
 *   gpiochipN.L.level    what drives it from outside; without this, it follows its pull
 *   gpiochipN.L.output   what the program drives it to
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/gpio.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LINES 54
#define NEXT(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define STARTS(text, start) (strncmp(text, start, strlen(start)) == 0)

static int fail(int number) {
    errno = number;
    return -1;
}

static int open_beside(const char *path, const char *ending, int flags) {
    char name[PATH_MAX + 32];
    snprintf(name, sizeof name, "%s%s", path, ending);
    return syscall(SYS_openat, AT_FDCWD, name, flags | O_CLOEXEC, 0666);
}

/* Whether the file is there. `into` is left alone if not. */
static int load(const char *path, const char *ending, void *into, size_t size) {
    int fd = open_beside(path, ending, O_RDONLY);
    if (fd < 0) return 0;
    int ok = read(fd, into, size) >= 0;
    close(fd);
    return ok;
}

static void store(const char *path, const char *ending, const void *from, size_t size) {
    int fd = open_beside(path, ending, O_WRONLY | O_CREAT);
    if (write(fd, from, size) < 0) perror("fake chip");
    close(fd);
}

static const char *redirected(const char *path, char *buffer) {
    const char *folder = getenv("FAKE_CHIP_FOLDER");
    if (!folder || !(STARTS(path, "/dev/gpiochip") || STARTS(path, "/proc/device-tree")))
        return path;
    snprintf(buffer, PATH_MAX, "%s%s", folder, path);
    return buffer;
}

static int open_redirected(const char *path, int flags, va_list rest) {
    char buffer[PATH_MAX], refusal[8] = "";
    mode_t mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
    path = redirected(path, buffer);
    if (path == buffer && load(path, ".refuse", refusal, sizeof refusal - 1))
        return fail(atoi(refusal));
    return NEXT(open64)(path, flags, mode);
}

#define OPEN(name) \
    int name(const char *path, int flags, ...) { \
        va_list rest; \
        va_start(rest, flags); \
        int fd = open_redirected(path, flags, rest); \
        va_end(rest); \
        return fd; \
    }
OPEN(open)
OPEN(open64)

int stat(const char *path, struct stat *status) {
    char buffer[PATH_MAX];
    return fstatat(AT_FDCWD, redirected(path, buffer), status, 0);
}

int stat64(const char *path, struct stat64 *status) {
    char buffer[PATH_MAX];
    return fstatat64(AT_FDCWD, redirected(path, buffer), status, 0);
}

/* The line's descriptor. The lock goes with it, even when its process is killed. */
static int hold(const char *line) {
    char driver;
    if (load(line, ".driver", &driver, 1)) return fail(EBUSY);
    mkfifo(line, 0666);
    int fd = open_beside(line, "", O_RDWR);
    if (fd < 0 || flock(fd, LOCK_EX | LOCK_NB) == 0) return fd;
    close(fd);
    return fail(EBUSY);
}

static int request_line(const char *chip, struct gpio_v2_line_request *request) {
    char line[PATH_MAX + 16];
    if (request->num_lines != 1 || request->offsets[0] >= LINES) return fail(EINVAL);
    snprintf(line, sizeof line, "%s.%u", chip, request->offsets[0]);
    if ((request->fd = hold(line)) < 0) return -1;
    int high = request->config.flags & GPIO_V2_LINE_FLAG_OUTPUT && request->config.num_attrs &&
               request->config.attrs[0].attr.values & 1;
    store(line, ".output", high ? "1" : "0", 1);
    store(line, ".user", request->consumer, sizeof request->consumer);
    store(line, ".flags", &request->config.flags, sizeof request->config.flags);
    return 0;
}

static int describe_line(const char *chip, struct gpio_v2_line_info *info) {
    char line[PATH_MAX + 16];
    if (info->offset >= LINES) return fail(EINVAL);
    snprintf(line, sizeof line, "%s.%u", chip, info->offset);
    snprintf(info->name, sizeof info->name, "GPIO%u", info->offset);
    info->flags = GPIO_V2_LINE_FLAG_INPUT;
    int held = open_beside(line, "", O_WRONLY | O_NONBLOCK); /* fails if it has no reader */
    if (held >= 0) {
        close(held);
        load(line, ".flags", &info->flags, sizeof info->flags);
        load(line, ".user", info->consumer, sizeof info->consumer - 1);
    }
    if (load(line, ".driver", info->consumer, sizeof info->consumer - 1) || held >= 0)
        info->flags |= GPIO_V2_LINE_FLAG_USED;
    return 0;
}

static int read_line(const char *line, struct gpio_v2_line_values *values) {
    __u64 flags = 0;
    load(line, ".flags", &flags, sizeof flags);
    char level = flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP ? '1' : '0';
    load(line, flags & GPIO_V2_LINE_FLAG_OUTPUT ? ".output" : ".level", &level, 1);
    values->bits = level == '1';
    return 0;
}

static int answer(const char *path, unsigned request, void *argument) {
    char chip[PATH_MAX], dead;
    strcpy(chip, path);
    char *name = strrchr(chip, '/') + 1;
    *strchrnul(name, '.') = 0;
    if (load(chip, ".dead", &dead, 1)) return fail(ENODEV);
    switch (request) {
    case GPIO_GET_CHIPINFO_IOCTL: {
        struct gpiochip_info *info = memset(argument, 0, sizeof *info);
        strncpy(info->name, name, sizeof info->name - 1);
        load(chip, "", info->label, sizeof info->label - 1);
        info->lines = LINES;
        return 0;
    }
    case GPIO_V2_GET_LINEINFO_IOCTL:
        return describe_line(chip, argument);
    case GPIO_V2_GET_LINE_IOCTL:
        return request_line(chip, argument);
    case GPIO_V2_LINE_GET_VALUES_IOCTL:
        return read_line(path, argument);
    case GPIO_V2_LINE_SET_VALUES_IOCTL:
        store(path, ".output", ((struct gpio_v2_line_values *)argument)->bits & 1 ? "1" : "0", 1);
        return 0;
    }
    return fail(EINVAL);
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    if (_IOC_TYPE(request) == _IOC_TYPE(GPIO_GET_CHIPINFO_IOCTL)) {
        char link[32], path[PATH_MAX] = "";
        const char *folder = getenv("FAKE_CHIP_FOLDER");
        snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
        if (folder && readlink(link, path, sizeof path - 1) > 0 && STARTS(path, folder))
            return answer(path, request, argument);
    }
    return syscall(SYS_ioctl, fd, request, argument);
}
