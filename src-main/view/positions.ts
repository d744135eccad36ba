import type { Column } from '../log/column.ts'
import type { IndexedLog } from './indexed-log.ts'

/** How many values of a sorted column lie from `start` up to, but not including, `end`. */
export const countBetween = (column: Column, start: number, end: number): number =>
  column.firstAbove(end - 1) - column.firstAbove(start - 1)

const scale = (at: number, from: [number, number], to: [number, number]): number =>
  to[0] + ((at - from[0]) / (from[1] - from[0] || 1)) * (to[1] - to[0])

/** The frame whose text holds a decoded offset, starting the search from a frame at or before it. */
export function frameOfText(log: IndexedLog, offset: number): number {
  const { frames } = log.file
  let frame = log.frameOf(log.rowAt(offset))
  while (frame < frames.count - 1 && frames.at(frame)!.text[1] <= offset) frame++
  return frame
}

/** Text has no exact place among compressed bytes, so it is spread evenly over its frame. */
export function positionOfText(log: IndexedLog, offset: number): number {
  const frame = log.file.frames.at(frameOfText(log, offset))
  return frame ? scale(offset, frame.text, frame.bytes) : Math.min(offset, log.file.size)
}

export function textAtPosition(log: IndexedLog, position: number): number {
  const { frames, framed } = log.file
  if (!framed) return position
  const frame = frames.at(frames.frameOfByte(position))
  return frame ? scale(position, frame.bytes, frame.text) : log.text.size
}
