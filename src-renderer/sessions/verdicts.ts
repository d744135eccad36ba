import {
  CircleArrowUp,
  CircleCheck,
  CircleDashed,
  CircleQuestionMark,
  FileClock,
  FileX,
  OctagonX,
  Wrench,
  type LucideIcon,
} from '@lucide/vue'
import { isError } from '#shared/findings.ts'
import type { Judge, Session, Verdict } from '#shared/sessions.ts'
import type { Tone } from '../components/tones.ts'
import { failureText, findingText, t } from '../i18n.ts'

export const VERDICT_LOOKS: Record<Verdict, { tone: Tone; icon: LucideIcon }> = {
  corrupt: { tone: 'error', icon: FileX },
  unrepairable: { tone: 'error', icon: OctagonX },
  repairable: { tone: 'warning', icon: Wrench },
  unknown: { tone: 'neutral', icon: CircleQuestionMark },
  'too-new': { tone: 'info', icon: CircleArrowUp },
  empty: { tone: 'neutral', icon: CircleDashed },
  unmigrated: { tone: 'ok', icon: FileClock },
  ok: { tone: 'ok', icon: CircleCheck },
}

export const judgeText = ({ by, dshVersion }: Judge): string => t(`sessions.judge.${by}`, { version: dshVersion })

/** One line on why a session has its verdict; empty when there is nothing to add. */
export function reasonOf({ failure, findings }: Session): string {
  if (failure) return failureText(failure)
  const errors = findings.filter(isError)
  const [first, ...others] = errors.length ? errors : findings
  if (!first) return ''
  const { title } = findingText(first)
  const reason = others.length ? t('sessions.andMore', { title, count: others.length }) : title
  return errors.length ? reason : t('sessions.advice', { reason })
}
