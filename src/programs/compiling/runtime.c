// Linked into each program that Caverun compiles. It calls nothing that a beginner is likely to
// define as well, such as read, open or wait.

#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// The sanitizers call these as they report, so a crash loses nothing that was printed.
void __asan_on_error(void) { fflush(stdout); }
void __ubsan_on_report(void) { fflush(stdout); }

// Starting a sanitizer takes several times as long as a game. So this does the work of the loop in
// launch.ts from inside the program, with a fork just before main for each run.
__attribute__((constructor)) static void caverun_serve(void) {
    if (getenv("CAVERUN_UNBUFFERED")) setvbuf(stdout, NULL, _IONBF, 0);
    const char *input = getenv("CAVERUN_INPUT");
    if (!input) return;
    char request;
    while (recv(3, &request, 1, 0) == 1) {
        int status;
        pid_t child = fork();
        if (child == 0 && freopen(input, "r", stdin) && unsetenv("CAVERUN_INPUT") == 0) return;
        if (child <= 0 || waitpid(child, &status, 0) < 0) _exit(1);
        dprintf(3, "%d\n", WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status));
    }
    _exit(0);
}
