import { defineStore } from 'pinia'
import { ref, shallowRef } from 'vue'
import type { Failure } from '#shared/failures/index.ts'
import type { Receipt } from '#shared/plans.ts'
import { call } from '../bridge.ts'
import { useToasts } from '../components/toasts.ts'
import { t } from '../i18n.ts'

interface Question {
  items: { receipt: Receipt; reason?: Failure; forceable?: boolean }[]
  /** The items were refused once, and each has its reason. */
  refused: boolean
}

/** Undoing repairs, from the wizard and from Backups alike. Force is offered only after a refusal. */
export const useRestore = defineStore('restore', () => {
  const question = shallowRef<Question>()
  const busy = ref(false)
  /** The ids of the receipts that were undone in this window. */
  const undone = shallowRef<ReadonlySet<string>>(new Set())

  function ask(receipts: Receipt[]): void {
    question.value = { items: receipts.map((receipt) => ({ receipt })), refused: false }
  }

  async function confirm(): Promise<void> {
    const { items, refused: force } = question.value!
    const wanted = new Map(
      items.filter(({ forceable }) => !force || forceable).map(({ receipt }) => [receipt.id, receipt]),
    )
    busy.value = true
    try {
      const outcomes = await call('undo', { receiptIds: [...wanted.keys()], force })
      const restored = outcomes.filter(({ status }) => status === 'restored').map(({ receiptId }) => receiptId)
      const refusals = outcomes
        .filter((outcome) => outcome.status === 'refused')
        .map(({ receiptId, reason, forceable }) => ({ receipt: wanted.get(receiptId)!, reason, forceable }))
      undone.value = undone.value.union(new Set(restored))
      question.value = refusals.length ? { items: refusals, refused: true } : undefined
      if (restored.length) useToasts().say(t('backups.restored', { count: restored.length }))
    } finally {
      busy.value = false
    }
  }

  return { question, busy, undone, ask, confirm }
})
