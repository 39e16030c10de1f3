/* Runs files through the target without libFuzzer, and prints what became of each. */
#include <stdio.h>
#include <teselo/base.h>

#include "fuzz/target.h"

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        struct teselo_error error;
        struct teselo_file file;

        if (teselo_file_read(&file, nullptr, argv[i], &error)) {
            fprintf(stderr, "%s\n", error.message);
            return 1;
        }
        LLVMFuzzerTestOneInput(file.data, file.size);
        printf("%s %s\n", fuzz_drew_frame() ? "drawn" : "refused", argv[i]);
        teselo_file_release(&file);
    }
    return 0;
}
