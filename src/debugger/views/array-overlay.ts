import { svg } from 'lit';
import type { Grid } from '../../core/grid.ts';
import {
  isCompound,
  nameOfPath,
  type Path,
  type Value,
  valueAt,
  valueText,
  type Variables,
} from '../../core/program/inside.ts';
import { CELL, type Overlay } from './game-view.ts';
import { onTile } from './shapes.ts';

/** An array of a program's that has the shape of the board, and the member of each element to show. */
export interface BoardArray {
  readonly path: Path;
  readonly member: Path;
}

const LONGEST_LABEL = 7;

/** gdb leaves the last NUL off a row of characters, and a string has none. */
const isRowOf = (row: Value, width: number): boolean =>
  typeof row === 'string'
    ? row.length <= width
    : Array.isArray(row) &&
      (row.length === width ||
        (row.length === width - 1 && row.includes(0) && row.some((each) => typeof each === 'string')));

/** One that has been passed down through several functions is given once. */
export function boardArraysIn(variables: Variables, { width, height }: Grid): BoardArray[] {
  const arrays = new Map<string, BoardArray>();
  function visit(value: Value, path: Path): void {
    if (Array.isArray(value) && value.length === height && value.every((row: Value) => isRowOf(row, width))) {
      for (const member of leavesOf(valueAt(value, ['0', '0']) ?? ''))
        if (!arrays.has(labelOf({ path, member }))) arrays.set(labelOf({ path, member }), { path, member });
    } else if (isCompound(value) && !Array.isArray(value)) {
      for (const [key, member] of Object.entries(value)) visit(member, [...path, key]);
    }
  }
  visit(variables, []);
  return [...arrays.values()];
}

function leavesOf(value: Value): Path[] {
  return isCompound(value) && !Array.isArray(value)
    ? Object.entries(value).flatMap(([key, member]) => leavesOf(member).map((path) => [key, ...path]))
    : [[]];
}

export const labelOf = ({ path, member }: BoardArray): string =>
  [`${nameOfPath(path)}[][]`, ...member].join('.');

export function elementAt({ path }: BoardArray, grid: Grid, tile: number): Path {
  return [...path, `${grid.row(tile)}`, `${grid.col(tile)}`];
}

export function arrayOverlay(array: BoardArray, variables: Variables | undefined): Overlay {
  const textAt = (grid: Grid, tile: number): string | undefined => {
    const value = valueAt(variables, [...elementAt(array, grid, tile), ...array.member]);
    return value === undefined ? undefined : valueText(value);
  };
  return {
    id: 'variable',
    label: labelOf(array),
    legend: [],
    draw: ({ grid }) =>
      svg`${grid.tiles.map((tile) => {
        const text = textAt(grid, tile) ?? '';
        // The names of one enum often begin alike.
        const label = text.length > LONGEST_LABEL ? text.replace(/^.*_/, '').slice(0, LONGEST_LABEL) : text;
        return (
          label &&
          svg`<g class="element" transform=${onTile(grid, tile)}><rect x="1" y=${CELL - 13} width=${CELL - 2} height="12" rx="3" /><text x=${CELL / 2} y=${CELL - 7}>${label}</text></g>`
        );
      })}`,
    describe:
      ({ grid }) =>
      (tile) =>
        textAt(grid, tile) && `${labelOf(array)} is ${textAt(grid, tile)}`,
  };
}
