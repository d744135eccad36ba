import type { GeneratedSession } from '../generate.ts'
import { encodeBatch, encodeFrames, encodeLog } from '../write.ts'

/** Encodes a generated session as a damaged file. */
export type ByteFault = (session: GeneratedSession) => Buffer

/** What decompressing a log, editing it and compressing it again gives. */
export const packAsOneFrame: ByteFault = ({ header, rows }) => encodeBatch([header, ...rows])

export const appendZeros: ByteFault = (session) => Buffer.concat([encodeLog(session), Buffer.alloc(4096)])

export const tearLastFrame: ByteFault = (session) => encodeLog(session).subarray(0, -40)

/** Overwrites the inside of the frame that holds the end of the second turn; what it said is gone. */
export const overwriteFrame: ByteFault = (session) => {
  const frames = [...encodeFrames(session)]
  const turnEnd = session.rows.filter((row) => row.type === 'turn/end')[1]!
  frames[1 + session.batches.findIndex((batch) => batch.includes(turnEnd))]!.fill(0x55, 40, 140)
  return Buffer.concat(frames)
}
