// Linked into each program that Caverun compiles. It plays one run after another, gives the program
// one line of input at a time, and writes down what each turn did. processes/trace.ts reads that.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <unwind.h>

// The C library's own function, even if the program has one of the same name, such as read or fork.
#define LIBC(name) \
    ({ \
        static __typeof__(name) *found; \
        found ? found : (found = dlsym(RTLD_NEXT, #name)); \
    })

enum { REQUESTS = 3, TRACE = 5 };
enum { TRACE_WORDS = 1 << 22, LOOP_BLOCKS = 24, END_OF_TURN = 0 };
enum { CONSTANTS = 16, STUDIED_BYTES = 1 << 16, WATCHED = 32 };
enum stop { NOT_STOPPED, TOO_MUCH_WORK, TOO_MUCH_OUTPUT };

// Work is counted in steps of this many blocks.
enum { STEP = 1 << 14, STEPS_TO_FIND_THE_LOOP = 2 };

// A feature is a place in the code and one of 32 outcomes: that a block ran, or by how much the
// sides of a comparison differed.
enum { OUTCOME_BITS = 5, BLOCK = 0, WIDEST_GAP = 15, PLACES = 1 << 18 };
// A study looks for thresholds, so it tells apart only the values next to one.
enum { WIDEST_STUDIED_GAP = 3 };

// A file that we share with Caverun, so a crash loses none of it.
static struct trace {
    uint32_t most_steps, most_output, is_studied;
    int32_t probe;
    uint32_t length, stop, busiest_turn, last_block;
    uint32_t has_fault, length_at_fault, output_at_fault;
    uint32_t loop_length, loop[LOOP_BLOCKS];
    // In a run that is studied: how much input it read, and the constants that it held the probe against.
    uint32_t bytes_read, constants_length;
    int32_t constants[CONSTANTS];
    // In a run that is followed: the turns to write down, and the blocks to keep to, if it is not all.
    uint32_t is_followed, first_turn, last_turn, watched_length, watched[WATCHED];
    uint32_t trial;
    // Each turn's features or steps, then END_OF_TURN and how much had been printed.
    uint32_t words[TRACE_WORDS];
    // For each byte that begins a line or a value, and for the end of input: where it was asked for.
    uint32_t sites[STUDIED_BYTES];
} *trace;

// For each place, a bit for each outcome that this turn has had.
static uint32_t seen[PLACES];
static uint32_t turn_start, steps, blocks_left = STEP;
static enum stop stopping;
static uint32_t last_step;
static void *loop_frame;
static int notes_features, is_following, only_counts;
static int widest = WIDEST_GAP;
static int32_t probe;
static uint8_t hits[WATCHED];

// Which of the changes in a trial build is in force.
uint32_t caverun_trial;

// A debugger stops here: when the program waits for input after that turn, and at a fault or an endless loop.
uint32_t caverun_turn, caverun_pause_turn = UINT32_MAX;
volatile int caverun_waits;
__attribute__((noinline)) void caverun_pause(void) { __asm__ volatile(""); }

static uint32_t *seen_at(uint32_t place) { return &seen[place / 4 % PLACES]; }

static void note(uint32_t place, uint32_t outcome) {
    if (!notes_features || *seen_at(place) >> outcome & 1) return;
    // The second half is kept for the ends of turns.
    if (trace->length >= TRACE_WORDS / 2) return;
    *seen_at(place) |= 1u << outcome;
    trace->words[trace->length++] = place << OUTCOME_BITS | outcome;
}

static uint32_t printed(void) {
    LIBC(fflush)(stdout);
    return LIBC(lseek)(STDOUT_FILENO, 0, SEEK_END);
}

// The C library's own calls are far from the program's.
static int is_near(uintptr_t address) { return address && address - (uintptr_t)is_near + (1 << 24) < 2 << 24; }

#include "follow.c"

static void end_turn(void) {
    if (caverun_turn >= caverun_pause_turn) caverun_waits = 1, caverun_pause(), caverun_waits = 0;
    if (trace->is_followed && caverun_turn + 1 >= trace->first_turn) note_calls(WAITS);
    for (; turn_start < trace->length; turn_start++) *seen_at(trace->words[turn_start] >> OUTCOME_BITS) = 0;
    if (trace->length + 2 <= TRACE_WORDS) {
        trace->words[trace->length++] = END_OF_TURN;
        trace->words[trace->length++] = printed();
    }
    turn_start = trace->length;
    steps = stopping = 0;
    loop_frame = NULL;
    caverun_turn++;
    begin_turn();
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
        if (stopping) only_counts = 0;
        last_step = steps + STEPS_TO_FIND_THE_LOOP;
    } else if (steps >= last_step) {
        printed();
        trace->stop = stopping;
        caverun_pause();
        LIBC(_exit)(1);
    }
}

// The compiler adds a call of these to each block and each comparison.

#define CALLER ((uint32_t)(uintptr_t)__builtin_return_address(0))

__attribute__((noinline)) static void look_at_block(uint32_t place, void *frame) {
    if (is_following) follow_block(place);
    if (stopping) look_for_loop(place, frame);
    if (--blocks_left == 0) count_step();
}

// A long game makes a hundred million of these calls.
void __sanitizer_cov_trace_pc(void) {
    if (notes_features) note(trace->last_block = CALLER, BLOCK);
    if (__builtin_expect(only_counts && blocks_left > 1, 1)) blocks_left--;
    else if (trace) look_at_block(CALLER, __builtin_dwarf_cfa());
}

static uint32_t outcome_of(int64_t gap) {
    return 1 + WIDEST_GAP + (gap < -widest ? -widest : gap > widest ? widest : gap);
}

static void note_constant(int64_t constant, int64_t value) {
    if (probe && value == probe && trace->constants_length < CONSTANTS)
        trace->constants[trace->constants_length++] = constant;
}

#define COMPARISON(name, type, gap) \
    void __sanitizer_cov_trace_##name(type a, type b) { note(CALLER, outcome_of(gap)); }
#define INTEGERS(bytes, type) \
    COMPARISON(cmp##bytes, type, (type)((uint64_t)a - b)) \
    void __sanitizer_cov_trace_const_cmp##bytes(type constant, type value) { \
        note(CALLER, outcome_of((type)((uint64_t)constant - value))); \
        note_constant(constant, value); \
    }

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
    caverun_pause();
    trace->length_at_fault = trace->length;
    trace->output_at_fault = output;
}

void __ubsan_on_report(void) { __asan_on_error(); }

static ssize_t read_from(int descriptor, void *bytes, size_t most) {
    return LIBC(read)(descriptor, bytes, most);
}

#include "study.c"

// Standard input asks for more only when the program has used up a line, so that ends a turn.
static ssize_t read_line(void *cookie, char *line, size_t room) {
    static char input[4096];
    static ssize_t next, end;
    static enum { AT_START, WITHIN_LINE, AT_END } state;
    if (state == AT_END) return 0;
    if (state == AT_START) end_turn();
    if (trace->is_studied) room = 1;
    size_t length = 0;
    for (state = WITHIN_LINE; state == WITHIN_LINE && length < room;) {
        if (next == end) next = 0, end = read_from(STDIN_FILENO, input, sizeof input);
        if (end <= 0) state = length > 0 ? AT_START : AT_END, end = 0;
        else if ((line[length++] = input[next++]) == '\n') state = AT_START;
    }
    if (trace->is_studied) note_site(length > 0 ? *line : '\n');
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

// A bad index may read what earlier calls have left on the stack, such as addresses that differ from run to run.
__attribute__((noinline)) static void wipe_stack(size_t length) {
    volatile uint64_t words[length];
    while (length > 0) words[--length] = 0;
}

#if defined __linux__
int __real_main(int, char **, char **);

// What lay deeper than this was wiped before the first fork.
int __wrap_main(int count, char **words, char **environment) {
    wipe_stack(256);
    return __real_main(count, words, environment);
}
#endif

// Starting a sanitizer takes several times as long as a game. So this does the work of the loop in
// launch.ts from inside the program, with a fork just before main for each run.
__attribute__((constructor)) static void serve(void) {
    // A run would otherwise wake the sanitizer's allocator just for its buffers.
    static char buffer[BUFSIZ];
    if (LIBC(getenv)("CAVERUN_UNBUFFERED")) LIBC(setvbuf)(stdout, NULL, _IONBF, 0);
    else LIBC(setvbuf)(stdout, buffer, _IOFBF, sizeof buffer);
    // Under a debugger it plays once, and only counts its turns and its work.
    if (LIBC(getenv)("CAVERUN_STEPS")) {
        trace = LIBC(mmap)(NULL, sizeof *trace, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
        trace->most_steps = LIBC(atoi)(LIBC(getenv)("CAVERUN_STEPS")), trace->most_output = UINT32_MAX;
        watch_input();
        caverun_pause();
    }
    if (!LIBC(getenv)("CAVERUN_SERVE")) return;
    LIBC(unsetenv)("CAVERUN_SERVE");
    void *shared = LIBC(mmap)(NULL, sizeof *trace, PROT_READ | PROT_WRITE, MAP_SHARED, TRACE, 0);
    if (shared == MAP_FAILED) LIBC(_exit)(1);
    watch_input();
    // Each run would otherwise look up the functions that these use.
    printed();
    wipe_stack(4096);
    for (char request; read_from(REQUESTS, &request, 1) == 1;) {
        int status;
        LIBC(lseek)(STDIN_FILENO, 0, SEEK_SET);
        pid_t child = LIBC(fork)();
        if (child == 0) {
            trace = shared;
            notes_features = !trace->is_followed && !trace->trial, caverun_trial = trace->trial;
            probe = trace->probe, widest = trace->is_studied ? WIDEST_STUDIED_GAP : WIDEST_GAP;
            begin_turn();
            return;
        }
        if (child < 0 || LIBC(waitpid)(child, &status, 0) < 0) LIBC(_exit)(1);
        if (WIFSIGNALED(status)) LIBC(dprintf)(REQUESTS, "%d\n", 128 + WTERMSIG(status));
        else LIBC(dprintf)(REQUESTS, "%d exited\n", WEXITSTATUS(status));
    }
    LIBC(_exit)(0);
}
