<script setup lang="ts">
import { computed, ref } from 'vue'
import { TEXT_LENGTHS, type TranscriptEntry, type ViewTarget } from '#shared/views.ts'
import { call } from '../bridge.ts'
import { useLoad } from '../components/load.ts'
import { failureText, formatCount, t } from '../i18n.ts'
import PageTurner from '../inspect/PageTurner.vue'
import VisibleText from '../inspect/VisibleText.vue'
import MarkdownText from './MarkdownText.vue'

const { target, entry, block, start } = defineProps<{
  target: ViewTarget
  entry: TranscriptEntry
  block: number
  /** As much of the text as came with the entry. */
  start: string
  markdown?: boolean
}>()

const piece = ref<number>()
const length = computed(() => entry.lengths[block] ?? 0)
const pieces = computed(() => Math.ceil(length.value / TEXT_LENGTHS.piece))
const { value: loaded, failure } = useLoad(
  () => piece.value,
  (piece) => call('viewText', { ...target, id: entry.id, block, piece }),
)
const text = computed(() => (loaded.value ?? start).replaceAll('\r\n', '\n'))
</script>

<template>
  <div class="long-text">
    <MarkdownText v-if="markdown && !piece" :text="text" />
    <pre v-else class="code"><VisibleText :text="text" /></pre>
    <p v-if="failure" class="small muted" role="alert">{{ failureText(failure) }}</p>
    <div v-if="length > start.length" class="row wrap more">
      <button
        type="button"
        class="link small"
        :aria-expanded="piece !== undefined"
        @click="piece = piece === undefined ? 0 : undefined"
      >
        {{ piece === undefined ? t('transcript.showAll', { count: length }) : t('transcript.showLess') }}
      </button>
      <PageTurner
        v-if="piece !== undefined && pieces > 1"
        v-model="piece"
        :pages="pieces"
        :text="t('transcript.piece', { at: formatCount(piece + 1), count: pieces })"
      />
    </div>
  </div>
</template>

<style scoped>
.more {
  margin-top: var(--space-1);
}
</style>
