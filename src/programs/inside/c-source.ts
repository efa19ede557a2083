import { resolve } from 'node:path';
import type { SyntaxNode, Tree } from '@lezer/common';
import { parser } from '@lezer/cpp';
import { highlightTree, tagHighlighter, tags } from '@lezer/highlight';
import { countLines } from '../../check/run.ts';
import type { SourceFile } from '../../core/program/inside.ts';
import { codeIn, withIncludes } from '../compiling/c-files.ts';
import type { Source } from '../compiling/compile.ts';

const HIGHLIGHTER = tagHighlighter([
  { tag: tags.comment, class: 'comment' },
  { tag: [tags.keyword, tags.processingInstruction], class: 'keyword' },
  { tag: [tags.string, tags.character, tags.escape], class: 'string' },
  { tag: tags.number, class: 'number' },
  { tag: tags.typeName, class: 'type' },
]);

/** One file of C, parsed. The grammar is that of C++, which reads nearly all of C and passes over the rest. */
export class CSource {
  readonly tree: Tree;

  constructor(
    readonly file: string,
    readonly text: string,
  ) {
    this.tree = parser.parse(text);
  }

  highlighted(): SourceFile {
    const tokens: [number, number, string][] = [];
    highlightTree(this.tree, HIGHLIGHTER, (from, to, kind) => tokens.push([from, to, kind]));
    return { file: this.file, text: this.text, tokens };
  }

  /** The variables that it defines outside any function. */
  globals(): string[] {
    const isDeclarator = ({ name }: SyntaxNode): boolean =>
      /^(?!Function)\w+Declarator$|^Identifier$/.test(name);
    const nameIn = (node: SyntaxNode | undefined): string[] =>
      !node || !isDeclarator(node)
        ? []
        : node.name === 'Identifier'
          ? [this.textOf(node)]
          : nameIn(childrenOf(node).find(isDeclarator));
    return this.tree.topNode.getChildren('Declaration').flatMap((each) => childrenOf(each).flatMap(nameIn));
  }

  textOf({ from, to }: Pick<SyntaxNode, 'from' | 'to'>): string {
    return this.text.slice(from, to);
  }

  lineAt(offset: number): number {
    return countLines(this.text.slice(0, offset)) + 1;
  }
}

/** A program's own files, with its headers, under the names that its reports give them. */
export function sourcesOf({ files, folder, locate }: Source): CSource[] {
  const nameOf = (path: string): string | undefined => locate({ file: path, line: 1 })?.source.file;
  const paths = withIncludes(
    files.map((file) => resolve(folder, file)),
    (path) => nameOf(path) !== undefined,
  );
  return paths.map((path) => new CSource(nameOf(path) ?? path, codeIn(path)));
}

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}
