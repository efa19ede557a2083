// Part of runtime.c. It writes a followed turn down step by step, for inside/steps.ts.

enum step { RAN = 1, PRINTED, FROM, WAITS };

static void note_step(enum step step, uint32_t what) {
    if (trace->length >= TRACE_WORDS / 2) return;
    trace->words[trace->length++] = step;
    trace->words[trace->length++] = what;
}

static _Unwind_Reason_Code note_call(struct _Unwind_Context *frame, void *step) {
    if (is_near(_Unwind_GetIP(frame))) note_step(*(enum step *)step, _Unwind_GetIP(frame));
    return _URC_NO_REASON;
}

static void note_calls(enum step step) { _Unwind_Backtrace(note_call, &step); }

static void follow_block(uint32_t place) {
    uint32_t index = 0;
    while (index < trace->watched_length && trace->watched[index] != place) index++;
    // A block that has begun twice in a turn has run to its end in it.
    if (trace->watched_length == 0 || (index < trace->watched_length && hits[index] < 2 && ++hits[index]))
        note_step(RAN, place);
}

#if defined __GLIBC__
static ssize_t write_noted(void *cookie, const char *bytes, size_t length) {
    if (length > 0) note_step(PRINTED, length), note_calls(FROM);
    return LIBC(write)(STDOUT_FILENO, bytes, length);
}

// With no buffer, each piece is written while the call that printed it is still under way.
static void watch_output(void) {
    stdout = LIBC(fopencookie)(NULL, "w", (cookie_io_functions_t){.write = write_noted});
    stdout->_fileno = STDOUT_FILENO;
    LIBC(setvbuf)(stdout, NULL, _IONBF, 0);
}
#else
static void watch_output(void) {}
#endif

static void begin_turn(void) {
    is_following = trace->is_followed && caverun_turn >= trace->first_turn;
    only_counts = !is_following;
    if (!is_following) return;
    if (caverun_turn > trace->last_turn) LIBC(_exit)(0);
    for (uint32_t index = 0; index < trace->watched_length; index++) hits[index] = 0;
    if (caverun_turn == trace->first_turn && trace->watched_length == 0) watch_output();
}
