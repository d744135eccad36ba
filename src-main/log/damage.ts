import type { ByteRange } from '#shared/findings.ts'
import { isWhole, type FrameState, type Stop } from './pieces.ts'

/** More unreadable bytes than an append holds: a good part of the conversation goes with them. */
export const GREAT_LOSS_BYTES = 64 * 1024

/** One restored frame, or one run of bytes that gave no whole frame. */
export interface Damage {
  frame: number
  bytes: ByteRange
  /** Of its first and its last stretch. */
  state: FrameState
  lastState: FrameState
  /** Bytes in it that may once have been conversation. */
  lostBytes: number
  /** Rows were read from it that no checksum vouches for. */
  unverified?: boolean
  /** Whether the seqs on its two sides join up; undefined when no row follows. */
  seamless?: boolean
}

/** What a full reading learned about the container. */
export interface Survey {
  rows: number
  damage: Damage[]
  stop?: Stop
  /** The frames that DSH reads as complete end inside a line. */
  tornRecord?: { frame: number; row: number; parses: boolean }
  /** A plain log's last line lacks its LF. It is a row only if it parses. */
  unterminated?: { bytes: ByteRange; parses: boolean }
}

type DamageCode = 'false-torn-tail' | 'frame-checksum-failed' | 'frame-structure-invalid'

/** The finding that covers damage which has readable rows in it or after it. */
export function damageCode({ bytes, state }: Damage, stop: Stop | undefined): DamageCode {
  if (stop?.at === bytes[0] && stop.refusal === undefined) return 'false-torn-tail'
  const checksum = state === 'failed' || (isWhole(state) && state !== 'reframed')
  return checksum ? 'frame-checksum-failed' : 'frame-structure-invalid'
}
