// Linked into each program that Caverun compiles. It plays one run after another, gives the program
// one line of input at a time, and writes down what each turn did. processes/trace.ts reads that.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// The C library's own function, even if the program has one of the same name, such as read or fork.
#define LIBC(name) \
    ({ \
        static __typeof__(name) *found; \
        found ? found : (found = dlsym(RTLD_NEXT, #name)); \
    })

enum { REQUESTS = 3, TRACE = 5 };
enum { TRACE_WORDS = 1 << 22, LOOP_BLOCKS = 24, END_OF_TURN = 0 };
enum stop { NOT_STOPPED, TOO_MUCH_WORK, TOO_MUCH_OUTPUT };

// Work is counted in steps of this many blocks.
enum { STEP = 1 << 14, STEPS_TO_FIND_THE_LOOP = 2 };

// A feature is a place in the code and one of 32 outcomes: that a block ran, or by how much the
// sides of a comparison differed.
enum { OUTCOME_BITS = 5, BLOCK = 0, WIDEST_GAP = 15, PLACES = 1 << 18 };

// A file that we share with Caverun, so a crash loses none of it.
static struct trace {
    uint32_t most_steps, most_output;
    uint32_t length, stop, busiest_turn, last_block;
    uint32_t has_fault, length_at_fault, output_at_fault;
    uint32_t loop_length, loop[LOOP_BLOCKS];
    // Each turn's features, then END_OF_TURN and how much had been printed.
    uint32_t words[];
} *trace;

// For each place, a bit for each outcome that this turn has had.
static uint32_t seen[PLACES];
static uint32_t turn_start, steps, blocks_left = STEP;
static enum stop stopping;
static uint32_t last_step;
static void *loop_frame;

static uint32_t *seen_at(uint32_t place) { return &seen[place / 4 % PLACES]; }

static void note(uint32_t place, uint32_t outcome) {
    if (!trace || *seen_at(place) >> outcome & 1) return;
    // The second half is kept for the ends of turns.
    if (trace->length >= TRACE_WORDS / 2) return;
    *seen_at(place) |= 1u << outcome;
    trace->words[trace->length++] = place << OUTCOME_BITS | outcome;
}

static uint32_t printed(void) {
    LIBC(fflush)(stdout);
    return LIBC(lseek)(STDOUT_FILENO, 0, SEEK_END);
}

static void end_turn(void) {
    for (; turn_start < trace->length; turn_start++) *seen_at(trace->words[turn_start] >> OUTCOME_BITS) = 0;
    if (trace->length < TRACE_WORDS - sizeof *trace) {
        trace->words[trace->length++] = END_OF_TURN;
        trace->words[trace->length++] = printed();
    }
    turn_start = trace->length;
    steps = stopping = 0;
    loop_frame = NULL;
}

// An endless loop is in the outermost function that still runs. Stacks grow downwards.
static void look_for_loop(uint32_t place, void *frame) {
    if (frame < loop_frame) return;
    if (frame > loop_frame) trace->loop_length = 0;
    loop_frame = frame;
    for (uint32_t index = 0; index < trace->loop_length; index++)
        if (trace->loop[index] == place) return;
    if (trace->loop_length < LOOP_BLOCKS) trace->loop[trace->loop_length++] = place;
}

static void count_step(void) {
    blocks_left = STEP;
    if (++steps > trace->busiest_turn) trace->busiest_turn = steps;
    if (!stopping) {
        if (steps >= trace->most_steps) stopping = TOO_MUCH_WORK;
        if (printed() > trace->most_output) stopping = TOO_MUCH_OUTPUT;
        last_step = steps + STEPS_TO_FIND_THE_LOOP;
    } else if (steps >= last_step) {
        printed();
        trace->stop = stopping;
        LIBC(_exit)(1);
    }
}

// The compiler adds a call of these to each block and each comparison.

#define CALLER ((uint32_t)(uintptr_t)__builtin_return_address(0))

void __sanitizer_cov_trace_pc(void) {
    if (!trace) return;
    note(trace->last_block = CALLER, BLOCK);
    if (stopping) look_for_loop(CALLER, __builtin_frame_address(0));
    if (--blocks_left == 0) count_step();
}

static uint32_t outcome_of(int64_t gap) {
    return 1 + WIDEST_GAP + (gap < -WIDEST_GAP ? -WIDEST_GAP : gap > WIDEST_GAP ? WIDEST_GAP : gap);
}

#define COMPARISON(name, type, gap) \
    void __sanitizer_cov_trace_##name(type a, type b) { note(CALLER, outcome_of(gap)); }
#define INTEGERS(bytes, type) \
    COMPARISON(cmp##bytes, type, (type)((uint64_t)a - b)) \
    COMPARISON(const_cmp##bytes, type, (type)((uint64_t)a - b))

INTEGERS(1, int8_t)
INTEGERS(2, int16_t)
INTEGERS(4, int32_t)
INTEGERS(8, int64_t)
COMPARISON(cmpf, float, (a > b) - (a < b))
COMPARISON(cmpd, double, (a > b) - (a < b))
void __sanitizer_cov_trace_switch(uint64_t value, void *cases) {}

// The sanitizers call these as they report. The program then goes on, if it can.

void __asan_on_error(void) {
    uint32_t output = printed();
    if (!trace || trace->has_fault) return;
    trace->has_fault = 1;
    trace->length_at_fault = trace->length;
    trace->output_at_fault = output;
}

void __ubsan_on_report(void) { __asan_on_error(); }

static ssize_t read_from(int descriptor, void *bytes, size_t most) {
    return LIBC(read)(descriptor, bytes, most);
}

// Standard input asks for more only when the program has used up a line, so that ends a turn.
static ssize_t read_line(void *cookie, char *line, size_t room) {
    static char input[4096];
    static ssize_t next, end;
    static enum { AT_START, WITHIN_LINE, AT_END } state;
    if (state == AT_END) return 0;
    if (state == AT_START) end_turn();
    size_t length = 0;
    for (state = WITHIN_LINE; state == WITHIN_LINE && length < room;) {
        if (next == end) next = 0, end = read_from(STDIN_FILENO, input, sizeof input);
        if (end <= 0) state = length > 0 ? AT_START : AT_END, end = 0;
        else if ((line[length++] = input[next++]) == '\n') state = AT_START;
    }
    return length;
}

#if defined __GLIBC__
static int exit_status;
static void note_exit(int status, void *unused) { exit_status = status; }
static int (*flush)(FILE *);
static void (*leave)(int);

// This comes after the program's own destructors. The libraries' would add a tenth to each run.
__attribute__((destructor(101))) static void end_run(void) {
    if (!trace) return;
    flush(NULL);
    leave(exit_status);
}

static void watch_input(void) {
    static char buffer[BUFSIZ];
    flush = LIBC(fflush), leave = LIBC(_exit);
    LIBC(on_exit)(note_exit, NULL);
    stdin = LIBC(fopencookie)(NULL, "r", (cookie_io_functions_t){.read = read_line});
    stdin->_fileno = STDIN_FILENO;
    LIBC(setvbuf)(stdin, buffer, _IOFBF, sizeof buffer);
}
#elif defined __APPLE__
static int read_some(void *cookie, char *line, int room) { return read_line(cookie, line, room); }
static void watch_input(void) { stdin = LIBC(funopen)(NULL, read_some, NULL, NULL, NULL); }
#else
// Standard input cannot be replaced here, so turns are worked out from the output.
static void watch_input(void) {}
#endif

// Starting a sanitizer takes several times as long as a game. So this does the work of the loop in
// launch.ts from inside the program, with a fork just before main for each run.
__attribute__((constructor)) static void serve(void) {
    // A run would otherwise wake the sanitizer's allocator just for its buffers.
    static char buffer[BUFSIZ];
    if (LIBC(getenv)("CAVERUN_UNBUFFERED")) LIBC(setvbuf)(stdout, NULL, _IONBF, 0);
    else LIBC(setvbuf)(stdout, buffer, _IOFBF, sizeof buffer);
    if (!LIBC(getenv)("CAVERUN_SERVE")) return;
    LIBC(unsetenv)("CAVERUN_SERVE");
    void *shared = LIBC(mmap)(NULL, 4 * TRACE_WORDS, PROT_READ | PROT_WRITE, MAP_SHARED, TRACE, 0);
    if (shared == MAP_FAILED) LIBC(_exit)(1);
    watch_input();
    // Each run would otherwise look up the functions that these use.
    printed();
    for (char request; read_from(REQUESTS, &request, 1) == 1;) {
        int status;
        LIBC(lseek)(STDIN_FILENO, 0, SEEK_SET);
        pid_t child = LIBC(fork)();
        if (child == 0) {
            trace = shared;
            return;
        }
        if (child < 0 || LIBC(waitpid)(child, &status, 0) < 0) LIBC(_exit)(1);
        if (WIFSIGNALED(status)) LIBC(dprintf)(REQUESTS, "%d\n", 128 + WTERMSIG(status));
        else LIBC(dprintf)(REQUESTS, "%d exited\n", WEXITSTATUS(status));
    }
    LIBC(_exit)(0);
}
