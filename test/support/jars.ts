import { lecturersFolder } from './assignments.ts';

/** A small program with a struct, an enum, an array shaped like its board, a list and a global. */
export const JARS = `#include <stdio.h>
#include <stdlib.h>
enum lid { OPEN, SEALED };
struct jar { int beans; enum lid lid; };
struct note { int row; struct note *next; };
int moves;
void show(struct jar jars[3][4]) {
    for (int row = 0; row < 3; row++) {
        for (int col = 0; col < 4; col++) {
            printf("|%d%c", jars[row][col].beans, jars[row][col].lid == SEALED ? '=' : ' ');
        }
        puts("|");
    }
}
void fill(struct jar *jar) {
    if (jar->lid == SEALED) {
        puts("It is sealed. </script><b>");
        return;
    }
    jar->beans++;
    if (jar->beans >= 2) {
        jar->lid = SEALED;
    }
}
void play(struct jar jars[3][4], const char *name) {
    struct note *notes = NULL;
    int row, col;
    while (scanf("%d %d", &row, &col) == 2) {
        struct note *note = malloc(sizeof *note);
        *note = (struct note){row, notes};
        notes = note;
        moves++;
        fill(&jars[row][col]);
        show(jars);
    }
}
int main(void) {
    struct jar jars[3][4] = {0};
    show(jars);
    play(jars, "Jo");
    printf("%d moves\\n", moves);
}
`;

export const lineOf = (text) => JARS.slice(0, JARS.indexOf(text)).split('\n').length;

/** The assignment of that program, a game of it, and some files. */
export const withJars = (files = {}) =>
  lecturersFolder({
    'jars/model.c': JARS,
    'jars/examples/a.in': '0 0\n2 3\n1 1\n1 2\n',
    'jars/examples/b.in': '2 1\n0 3\n1 0\n0 2\n2 2\n',
    'game.in': '1 2\n0 3\n1 2\n1 2\n',
    ...files,
  });
