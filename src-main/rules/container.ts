import type { Risk } from '#shared/findings.ts'
import { damageCode, GREAT_LOSS_BYTES, type Damage, type Survey } from '../log/damage.ts'
import { CORRUPT_CONTAINER } from '../log/frames.ts'
import { isWhole } from '../log/pieces.ts'
import type { StoredFile } from '../log/stored.ts'
import type { FileFault } from './rule.ts'

/** Opening slows noticeably from about here, and some tools crash. */
const MANY_FRAMES = 20_000
const TINY_FRAME_BYTES = 4096

export const NOT_ONE_HEADER_LINE = `${CORRUPT_CONTAINER}first frame is not exactly one header line`

function riskOf({ seamless, lostBytes, state, unverified }: Damage, file: StoredFile): Risk {
  // What was read of such a frame has no checksum to vouch for it.
  if (state !== 'torn' && lostBytes > GREAT_LOSS_BYTES) return 'high'
  if (unverified) return 'medium'
  // A last frame that was never finished has nothing more to give.
  if (seamless ?? (lostBytes === 0 || state === 'torn')) return 'low'
  return lostBytes > file.size / 2 ? 'high' : 'medium'
}

function damageFault(damage: Damage, file: StoredFile, { stop }: Survey): FileFault {
  const { frame, bytes, state, lastState, seamless } = damage
  const first = stop?.at === bytes[0]
  const fault = {
    place: { frame, bytes },
    params: { offset: bytes[0], bytes: bytes[1] - bytes[0] },
    risk: riskOf(damage, file),
    ...(stop?.refusal !== undefined && { refusal: 'always' as const }),
    ...(first && { dshSays: stop.refusal }),
  }
  if (seamless === undefined) {
    // DSH itself cuts these bytes off before its next append.
    if (first && stop.refusal === undefined && !(damage.lostBytes > GREAT_LOSS_BYTES && state === 'garbage')) {
      return { ...fault, code: 'torn-tail', risk: 'low' }
    }
    if (lastState === 'zeros' && (state === 'zeros' || state === 'torn')) return { ...fault, code: 'zero-fill-tail' }
    if (state === 'torn' && !first) return { code: 'torn-tail', place: fault.place, params: fault.params, risk: 'low' }
  }
  return { ...fault, code: damageCode(damage, stop), ...(isWhole(state) && { cause: 'restored' }) }
}

function encodingFault({ compressed, size }: StoredFile): FileFault {
  return {
    code: 'encoding-mismatch',
    refusal: 'always',
    dshSays: compressed
      ? `${CORRUPT_CONTAINER}invalid frame magic at byte 0`
      : 'corrupt session log: header line is not valid JSON',
    risk: 'low',
    place: { bytes: [0, size] },
  }
}

function headerFrameFault(file: StoredFile): FileFault | undefined {
  const { head } = file
  const place = { frame: 0, row: -1, bytes: file.bytesOf({ origin: -1, frame: 0 }) }
  if (head.line === undefined || head.stop || head.aloneInFrame) return undefined
  return { code: 'header-frame-multiline', refusal: 'always', dshSays: NOT_ONE_HEADER_LINE, risk: 'low', place }
}

function lastLineFault(file: StoredFile, { tornRecord, unterminated, rows }: Survey): FileFault | undefined {
  if (tornRecord) {
    const { frame, row, parses } = tornRecord
    return {
      code: 'frame-torn-record',
      refusal: 'always',
      dshSays: `${CORRUPT_CONTAINER}complete frame contains a torn JSONL record`,
      risk: parses ? 'low' : 'medium',
      place: { frame, row, bytes: file.bytesOf({ origin: row, frame }) },
    }
  }
  if (!unterminated) return undefined
  const { bytes, parses } = unterminated
  return parses
    ? { code: 'last-line-unterminated', risk: 'low', place: { row: rows - 1, bytes } }
    : { code: 'torn-tail', risk: 'low', place: { bytes }, params: { offset: bytes[0], bytes: bytes[1] - bytes[0] } }
}

function frameCountFault({ frames, size }: StoredFile): FileFault | undefined {
  if (frames.count < MANY_FRAMES || size / frames.count > TINY_FRAME_BYTES) return undefined
  return { code: 'frame-count-excess', risk: 'low', params: { frames: frames.count }, place: { bytes: [0, size] } }
}

/** The faults of the file around the rows, DSH's own first. Writing the log anew cures them all. */
export function containerFaults(file: StoredFile): FileFault[] {
  const { survey, head } = file
  if (!survey) throw new Error('The container is judged only after a full reading')
  // A header that went with the first frame is the header rule's finding.
  const damage = survey.damage.filter(({ frame }) => frame > 0 || head.line !== undefined)
  return [
    file.framed === file.compressed ? undefined : encodingFault(file),
    ...damage.map((each) => damageFault(each, file, survey)),
    headerFrameFault(file),
    lastLineFault(file, survey),
    frameCountFault(file),
  ].filter((fault) => fault !== undefined)
}
