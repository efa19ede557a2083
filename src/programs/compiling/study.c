// Part of runtime.c. It tells how an assignment's model reads its input, and if it depends on the time.

// A build that is linked with --wrap=time lives at another time, which shows if its output depends on that.
time_t __wrap_time(time_t *copy) {
    time_t then = LIBC(time)(NULL) - 123456789;
    return copy ? *copy = then : then;
}

// Our own calls come first, and then the C library's, which differ with what it has read so far.
static _Unwind_Reason_Code add_call(struct _Unwind_Context *frame, void *site) {
    uint32_t *hash = site;
    if (!is_near(_Unwind_GetIP(frame))) *hash |= !*hash;
    else if (*hash) *hash = *hash * 1000003 + _Unwind_GetIP(frame);
    return _URC_NO_REASON;
}

// A site is a hash of the calls that are waiting for input, and of whether they have read a value already.
// It is 0 in the middle of a value.
static void note_site(char byte) {
    static char last = '\n';
    static uint32_t blocks_at_value;
    uint32_t is_new_call = blocks_left != blocks_at_value, site = 0;
    if (last == '\n' || (byte > ' ' && (last <= ' ' || is_new_call))) {
        _Unwind_Backtrace(add_call, &site);
        site = site << 2 | is_new_call << 1 | 1;
    }
    last = byte;
    if (byte > ' ') blocks_at_value = blocks_left;
    if (trace->bytes_read < STUDIED_BYTES) trace->sites[trace->bytes_read++] = site;
}
