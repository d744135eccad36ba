/** A call that an assistant message has announced and no result has answered. */
export interface PendingCall {
  id: string
  name: unknown
  arguments: unknown
  /** The seq of its `tool/call`, once there is one. */
  callSeq?: number
}

/** The one lifecycle model, for all formats. Rules read it; only its own rules fold events into it. */
export class SessionState {
  /** The open turn and step, or 0. */
  turn = 0
  step = 0
  nextTurn = 1
  nextStep = 1
  readonly calls = new Map<string, PendingCall>()
  /** The seqs of the messages that the model sees, in order. */
  readonly surface: number[] = []
}
