/** `unread` is what a shell reports for a program that stopped because its output's reader had. */
export const EXIT = { success: 0, difference: 1, badInput: 2, unread: 141 } as const;
