import type { SyntaxNode } from '@lezer/common';
import { childrenOf, type CSource } from '../inside/c-source.ts';

// The small changes that undo the slips that people make, for each whole expression in a function.

/** A whole expression, and how its value is used. */
export interface Expression {
  readonly node: SyntaxNode;
  readonly use: 'test' | 'value' | 'effect';
  readonly changes: readonly Edit[];
}

export interface Edit {
  /** The whole expression, changed. */
  readonly text: string;
  /** Where in the file the change is. */
  readonly offset: number;
  /** The same at every site, for a change of a `#define`. */
  readonly shared?: string;
  readonly isBlunt?: boolean;
}

const OPERATORS: Readonly<Record<string, readonly string[]>> = {
  '<': ['<=', '>'],
  '<=': ['<', '=='],
  '>': ['>=', '<'],
  '>=': ['>', '=='],
  '==': ['!=', '>=', '<='],
  '!=': ['=='],
  '&&': ['||'],
  '||': ['&&'],
  '!': [''],
  '+': ['-'],
  '-': ['+'],
  '++': ['--'],
  '--': ['++'],
  '+=': ['-=', '='],
  '-=': ['+='],
};

/** The words that people take for each other. */
const TWINS = [
  'row col',
  'row column',
  'rows cols',
  'x y',
  'dx dy',
  'dr dc',
  'i j',
  'r c',
  'r1 c1',
  'width height',
  'min max',
]
  .flatMap((pair) => [pair, pair.toUpperCase()])
  .map((pair) => pair.split(' '));

export function sitesIn(source: CSource): Expression[] {
  const sites: Expression[] = [];
  const top = source.tree.topNode;
  const fields = new Set(descendants(top, 'FieldIdentifier').map((node) => source.textOf(node)));
  const constants = new Map(
    top.getChildren('PreprocDirective').flatMap((node) => {
      const [, name] =
        /^#\s*define\s+(\w+)\s+\(?-?\d+\)?\s*(\/[/*].*)?$/.exec(source.textOf(node).trim()) ?? [];
      return name === undefined ? [] : [[name, node.from] as const];
    }),
  );

  function replacementsOf(token: SyntaxNode): readonly string[] {
    const text = source.textOf(token);
    if (token.name.endsWith('Op')) return Object.hasOwn(OPERATORS, text) ? OPERATORS[text]! : [];
    if (token.name === 'Number') return /^(0|[1-9]\d*)$/.test(text) ? [`${+text + 1}`, `(${+text - 1})`] : [];
    if (token.name === 'FieldIdentifier') return twinsOf(text).filter((twin) => fields.has(twin));
    return token.name === 'Identifier'
      ? twinsOf(text).filter((twin) => constants.has(twin) || isDeclared(source, twin, token))
      : [];
  }

  function add(node: SyntaxNode | null | undefined, use: Expression['use']): void {
    if (!node || descendants(node, '⚠').length > 0) return;
    if (node.name === 'InitializerList') return childrenOf(node).forEach((each) => add(each, use));
    if (node.name === 'InitializerPair') return add(node.lastChild, use);
    if (!/Expression$|^Number$|^Identifier$/.test(node.name)) return;
    const whole = source.textOf(node);
    const changes: Edit[] = descendants(node).flatMap((token) =>
      replacementsOf(token).map((put) => ({
        text: `${whole.slice(0, token.from - node.from)} ${put} ${whole.slice(token.to - node.from)}`,
        offset: token.from,
      })),
    );
    for (const name of new Set(descendants(node, 'Identifier').map((token) => source.textOf(token)))) {
      for (const step of constants.has(name) ? ['+ 1', '- 1'] : []) {
        const text = whole.replace(new RegExp(`\\b${name}\\b`, 'g'), `(${name} ${step})`);
        changes.push({ text, offset: constants.get(name)!, shared: `${name} ${step}` });
      }
    }
    const forced = { test: ['0', '1'], effect: ['0'], value: [] }[use];
    sites.push({
      node,
      use,
      changes: [...changes, ...forced.map((text) => ({ text, offset: node.from, isBlunt: true }))],
    });
  }

  function visit(node: SyntaxNode): void {
    const children = childrenOf(node);
    switch (node.name) {
      case 'ExpressionStatement':
        return add(node.firstChild, 'effect');
      case 'ReturnStatement':
        return add(children[1], 'value');
      case 'ConditionClause':
        return add(children[1], node.parent!.name === 'SwitchStatement' ? 'value' : 'test');
      case 'Declaration':
        if (!node.getChild('static'))
          for (const each of node.getChildren('InitDeclarator')) add(each.lastChild, 'value');
        return;
      case 'DoStatement':
        add(node.getChild('ParenthesizedExpression'), 'test');
        break;
      case 'ForStatement':
        for (const each of children)
          add(each, source.text.slice(node.from, each.from).split(';').length === 2 ? 'test' : 'effect');
        break;
    }
    for (const each of children)
      if (/Statement$|^Declaration$|^ConditionClause$/.test(each.name)) visit(each);
  }
  for (const each of top.getChildren('FunctionDefinition')) visit(each);
  return sites.filter(({ changes }) => changes.length > 0).sort((a, b) => a.node.from - b.node.from);
}

function twinsOf(name: string): string[] {
  const words = name.split('_');
  return words.flatMap((word, at) =>
    TWINS.filter((pair) => pair.includes(word)).map((pair) =>
      words
        .with(
          at,
          pair.find((each) => each !== word)!,
        )
        .join('_'),
    ),
  );
}

/** Whether a name stands in a declaration or a list of parameters that is in scope at a token. */
function isDeclared(source: CSource, name: string, token: SyntaxNode): boolean {
  const word = new RegExp(`\\b${name}\\b`);
  for (let scope = token.parent; scope; scope = scope.parent) {
    const declarations = childrenOf(scope).filter(
      (each) =>
        each.to <= token.from &&
        (scope!.name === 'FunctionDefinition' ||
          (each.name === 'Declaration' && !each.getChild('FunctionDeclarator'))),
    );
    if (declarations.some((each) => word.test(source.textOf(each).replace(/(\.|->)\w+/g, '')))) return true;
  }
  return false;
}

/** A node and all within it, or only those of one name. */
function descendants(node: SyntaxNode, name?: string): SyntaxNode[] {
  const all = [node, ...childrenOf(node).flatMap((child) => descendants(child))];
  return name === undefined ? all : all.filter((each) => each.name === name);
}
