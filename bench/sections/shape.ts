import { input } from '../inputs/index.ts'
import { count, megabytes, row, table } from '../report.ts'

export function measure(): void {
  table('Input', 'Stored', 'Decoded', 'Frames', 'Rows a frame', 'Bytes a frame', 'Bytes a row', 'Events a row')
  for (const name of [
    'small',
    'large',
    'v4-frames',
    'v4-one-frame',
    'store-500',
    'store-2500',
    'damaged-2000',
  ] as const) {
    const { bytes, decoded, frames, rows, events } = input(name)
    const ratios = [(rows / frames).toFixed(1), count(Math.round(bytes / frames)), count(Math.round(decoded / rows))]
    row(name, megabytes(bytes), megabytes(decoded), count(frames), ...ratios, (events / rows).toFixed(1))
  }
}
