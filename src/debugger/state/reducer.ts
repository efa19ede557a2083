import { produce } from 'immer';
import { ANSWERS } from './answers.ts';
import { EDITING } from './editing.ts';
import { LOOKING } from './looking.ts';
import { MOVING } from './moving.ts';
import { noticeOf, tell } from './notices.ts';
import { OPENING } from './opening.ts';
import { PLAYING } from './playing.ts';
import { SOURCE } from './source.ts';
import type { State } from './state.ts';

/** Each handler is an action: its name is the type, and its second parameter is the rest. */
const HANDLERS = { ...OPENING, ...MOVING, ...PLAYING, ...EDITING, ...LOOKING, ...SOURCE, ...ANSWERS };

type Handlers = typeof HANDLERS;

export type ActionOf<Type extends keyof Handlers> = { readonly type: Type } & (Handlers[Type] extends (
  state: State,
  details: infer Details,
) => void
  ? Readonly<Details>
  : never);

export type Action = { [Type in keyof Handlers]: ActionOf<Type> }[keyof Handlers];

/** The state after an action. One that fails changes nothing, except to say why. */
export function reduce(state: State, action: Action): State {
  if (state.readonly && (action.type in PLAYING || action.type in EDITING)) return state;
  const handle = HANDLERS[action.type] as (draft: State, action: Action) => void;
  try {
    return produce(state, (draft: State) => handle(draft, action));
  } catch (error) {
    return produce(state, (draft: State) => {
      const notice = noticeOf(error, action.type === 'opened');
      if (action.type === 'answer' && draft.dialog && 'at' in draft.dialog) draft.dialog.error = notice.text;
      else tell(draft, { ...notice, isRefusal: !notice.isWarning });
      draft.playing = false;
      draft.pending = '';
      draft.drag = undefined;
    });
  }
}
