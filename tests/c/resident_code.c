/* Preloaded into a program, it brings all of the program's code into memory.
 *
 * Otherwise the page cache decides how much of it counts towards the peak, and the same run differs
 * by several MiB from one copy of the files to the next. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <unistd.h>

static int read_every_page(struct dl_phdr_info *object, size_t size, void *unused) {
    size_t page = sysconf(_SC_PAGESIZE);
    (void)size;
    (void)unused;
    for (int index = 0; index < object->dlpi_phnum; index++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[index];
        const volatile char *bytes = (const char *)(object->dlpi_addr + segment->p_vaddr);
        if (segment->p_type != PT_LOAD) continue;
        for (size_t offset = 0; offset < segment->p_filesz; offset += page) (void)bytes[offset];
    }
    return 0;
}

__attribute__((constructor)) static void read_all_code(void) {
    dl_iterate_phdr(read_every_page, NULL);
}

/* ONNX Runtime is loaded later. */
void *dlopen(const char *path, int flags) {
    void *(*real_dlopen)(const char *, int);
    void *symbol = dlsym(RTLD_NEXT, "dlopen");
    memcpy(&real_dlopen, &symbol, sizeof symbol);
    void *library = real_dlopen(path, flags);
    read_all_code();
    return library;
}
