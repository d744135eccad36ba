export type TranscriptBlock =
  | { type: 'text' | 'reasoning'; text: string }
  | { type: 'tool-call'; name: string; callId: string; /** The arguments as the model wrote them. */ text: string }
  | { type: 'image' | 'file'; name: string; text: string }
  /** A block of any other type, named by that type, as JSON. */
  | { type: 'other'; name: string; text: string }

interface Located {
  /** Its position among the rows that were read, from 0. */
  row: number
  seq?: number
  time?: number
  /** The last turn that was started, or 0. */
  turn: number
}

export interface TranscriptMessage extends Located {
  kind: 'message'
  /** `context` is a user-role message that a program wrote; `summary` stands for compacted history. */
  role: 'user' | 'assistant' | 'tool' | 'system' | 'context' | 'summary'
  /** The model, the tool, or the program that wrote it. */
  author?: string
  blocks: TranscriptBlock[]
  callId?: string
  isError?: boolean
  /** `interrupted`: kept as far as it got. `unfinished`: streamed, but never became a message. */
  state?: 'interrupted' | 'unfinished'
  /** It takes the place of earlier messages in the model's view. */
  replaces?: boolean
}

export interface TranscriptNotice extends Located {
  kind: 'notice'
  notice: 'turn-failed' | 'turn-stopped' | 'retry' | 'command'
  text: string
}

export interface TranscriptDamage extends Located {
  kind: 'damage'
  /** `gap`: `count` events are missing. `rewind`: the numbering goes back by `count`. `unread`: DSH stops before here. */
  damage: 'unreadable' | 'gap' | 'rewind' | 'unread'
  count: number
  /** What an unreadable line holds. */
  text: string
}

export type TranscriptItem = TranscriptMessage | TranscriptNotice | TranscriptDamage

export const TRANSCRIPT_SCOPES = ['all', 'model'] as const
export type TranscriptScope = (typeof TRANSCRIPT_SCOPES)[number]
