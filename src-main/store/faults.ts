import { catalogue, type FindingCode } from '#shared/catalogue/index.ts'
import { errorsFirst, MAX_PLACES, type Finding } from '#shared/findings.ts'
import type { Params } from '#shared/language.ts'
import type { Copy } from './copies.ts'
import type { Errand } from './journal.ts'

export type Choice = 'keep-both' | 'keep-current' | 'keep-other'

export type Remedy =
  /** Puts the log where DSH expects it; with `cwd`, in that project. */
  | { kind: 'place'; keeper: Copy; cwd?: string }
  /** Decides between two logs of one session. `onlyHere` counts the rival's own messages, `onlyThere` the keeper's. */
  | { kind: 'rival'; keeper: Copy; rival: Copy; onlyHere: number; onlyThere: number; choices: Choice[] }
  | { kind: 'set-aside'; identity: string }
  | { kind: 'errand'; errand: Errand }
  | { kind: 'registry' }
  /** Puts a real folder in the place of a link. */
  | { kind: 'link' }

/** One occurrence of a finding of the store. */
export interface StoreFault {
  code: FindingCode
  cause?: string
  file: string
  /** The logs of the sessions it is shown on. */
  sessions?: string[]
  params?: Params
  dshSays?: string
  /** What DSH cannot do because of it: list any session, or open these. */
  blocks?: 'list' | 'session'
  remedy?: Remedy
}

export const idOf = ({ code, cause }: StoreFault): string => (cause === undefined ? code : `${code}:${cause}`)

/** Errors first. */
export function findingsOf(faults: StoreFault[]): Finding[] {
  const findings = [...Map.groupBy(faults, idOf)].flatMap(([id, same]): Finding[] => {
    const [first] = same
    if (!first) return []
    const { code, file, params, dshSays, remedy } = first
    return [
      {
        id,
        code,
        severity: catalogue[code].severity,
        risk: same.some((fault) => fault.remedy) ? 'medium' : undefined,
        count: same.length,
        places: same.slice(0, MAX_PLACES).map((fault) => ({ file: fault.file })),
        params: { file, ...params },
        dshSays,
        breaksList: same.some(({ blocks }) => blocks === 'list') || undefined,
        choices: remedy?.kind === 'rival' && remedy.choices.length > 1 ? remedy.choices : undefined,
      },
    ]
  })
  return findings.sort(errorsFirst)
}
