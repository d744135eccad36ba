import { asArray, asObject, isText, type JsonPath } from '#shared/json.ts'
import { messagePath, textBlock } from '../../log/events.ts'
import { forEachBlock } from '../../log/messages.ts'
import { applyEdits, type FieldEdit } from '../common/edits.ts'
import { shortName } from '../common/values.ts'
import type { Check, Event, Fault, Rule, RuleFactory } from '../rule.ts'
import { rewording } from './on-surface.ts'

const IMAGE_GONE = '[DSH Repair Workbench: an image was here, but its file is missing.]'

interface Missing {
  event: Event
  /** By the image's number among those of its message. */
  images: Map<unknown, { path: JsonPath; id: string }>
}

function missingImages(check: Check, event: Event): Missing['images'] {
  const images: Missing['images'] = new Map()
  let number = -1
  forEachBlock(event.value, messagePath(event.type), (block, path) => {
    if (block.type !== 'image') return
    number++
    const id = asObject(block.attachment).attachmentId
    if (block.offloaded === true || !isText(id)) return
    if (check.surroundings.attachmentsFolder === null || !check.hasAttachment(id)) images.set(number, { path, id })
  })
  return images
}

function reportMissing(check: Check, { event, images }: Missing): void {
  const row = event.ref
  const [first] = images.values()
  if (!first) return
  const fault: Fault = {
    code: check.surroundings.attachmentsFolder === null ? 'attachments-folder-missing' : 'attachment-missing',
    risk: 'medium',
    dshSays: 'DeepSeek Messages transport failed',
    path: first.path,
    params: { attachment: shortName(first.id) },
  }
  if (check.version === 4) {
    const targets = [{ seq: row.seq, imageIndexes: [...images.keys()] as number[] }]
    check.report(fault, row).insert({ type: 'image/offload', data: { targets } })
    return
  }
  const changes: FieldEdit[] = [...images.values()].map(({ path }) => ({ path, value: textBlock(IMAGE_GONE) }))
  applyEdits(check.report({ ...fault, declares: 'reworded' }, row), rewording(check, event, changes))
}

/** Every request uploads the images that the model is shown, and fails when the file of one is gone. */
export const attachments: RuleFactory = (check): Rule | undefined => {
  if (check.surroundings.attachmentsFolder === undefined) return undefined
  const missing = new Map<unknown, Missing>()
  return {
    types: ['user/message', 'tool/result', 'image/offload'],
    fold(event): void {
      if (event.type !== 'image/offload') {
        const images = missingImages(check, event)
        if (images.size > 0) missing.set(event.ref.seq, { event, images })
        return
      }
      for (const { seq, imageIndexes } of asArray(event.data.targets).map(asObject)) {
        for (const number of asArray(imageIndexes)) missing.get(seq)?.images.delete(number)
      }
    },
    finish(): void {
      for (const found of check.state.surface.flatMap((seq) => missing.get(seq) ?? [])) {
        reportMissing(check, found)
      }
    },
  }
}
