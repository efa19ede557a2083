import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { edited, lecturersFolder } from '../support/assignments.ts';
import { ROOT } from '../support/recordings.ts';

const ASSIGNMENTS = join(ROOT, '../shared/assignments');

const READS_STRICTLY = [
  ['#include <stdio.h>', '#include <assert.h>\n#include <stdio.h>'],
  [
    'if (scanf("%d", &number) != 1) {',
    'assert(scanf("%d", &number) == 1 && number * number <= 1000000);\nif (0) {',
  ],
];

/** For each assignment: edits that make its model assert all that the rules let it assume, and one mistake. */
const GAMES = {
  harbour: {
    leaning: [
      ...READS_STRICTLY,
      ['printf("Harbour mouth: ");', 'assert(harbour->coins >= 0); printf("Harbour mouth: ");'],
      ['printf("Channel: ");', 'assert(on_board(mouth) && on_board(quay)); printf("Channel: ");'],
      [
        'if (harbour->route_length == 0) {',
        'assert(on_board(at) && cell->terrain == MUD);\nif (!harbour->route_length) {',
      ],
      [
        'cell_at(harbour, quay)->terrain',
        'assert(harbour->route_length && at.row == quay.row && at.col == quay.col);\ncell_at(harbour, quay)->terrain',
      ],
      ['for (int i = 0; i < count; i++)', 'assert(count >= 0);\nfor (int i = 0; i < count; i++)'],
      ['for (int i = 0; i < count &&', 'assert(count > 0);\nfor (int i = 0; i < count &&'],
      ['int levels = read_number();', 'int levels = read_number(); assert(levels > 0);'],
      ['printf("Nobody', "assert(command >= 'a' && command <= 'z' && getchar() == '\\n'); printf(\"Nobody"],
    ],
    mistake: ['at.col + 1}', 'at.col + 2}'],
  },
  thaw: {
    leaning: [
      ...READS_STRICTLY,
      [
        'scanf("%d", &command) == 1) {',
        'scanf("%d", &command) == 1) {\nassert(command * command <= 1000000);',
      ],
      ['    return 0;\n}', '    assert(game.state != SETTING_UP);\n    return 0;\n}'],
    ],
    mistake: ['cell->thickness = MAX_THICKNESS;', ';'],
  },
};

test.each(Object.entries(GAMES))(
  '%s never convicts a program that leans on its assumptions, and its suite finds what its examples miss',
  (name, { leaning, mistake }) => {
    const model = readFileSync(join(ASSIGNMENTS, name, 'model.c'), 'utf8');
    const here = lecturersFolder({
      'leaning.c': edited(model, ...leaning),
      'wrong.c': edited(model, mistake),
    });
    cpSync(join(ASSIGNMENTS, name), here.path(name), { recursive: true });
    expect(here.check(`leaning.c --game ${name} --seed 1`).failures).toEqual([]);
    expect(here.check(`wrong.c --game ${name} --cases ${name}/examples --fuzz 0`).failures).toEqual([]);
    expect(here.check(`wrong.c --game ${name} --fuzz 0`).failures).toHaveLength(1);
  },
);
