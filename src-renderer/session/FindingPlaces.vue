<script setup lang="ts">
import { Crosshair, FolderOpen } from '@lucide/vue'
import type { Place } from '#shared/findings.ts'
import { formatPath } from '#shared/json.ts'
import { call } from '../bridge.ts'
import CappedList from '../components/CappedList.vue'
import { formatCount, t } from '../i18n.ts'
import { rowName } from '../inspect/labels.ts'
import { useOpenSession } from './open-session.ts'

defineProps<{ places: Place[] }>()
const emit = defineEmits<{ show: [place: Place] }>()

const open = useOpenSession()

function describe({ file, frame, bytes, row, seq, path }: Place): string {
  const parts = [
    row !== undefined && rowName(row),
    seq !== undefined && t('session.place.seq', { seq }),
    frame !== undefined && open.session?.compressed && t('session.place.frame', { frame }),
    bytes && t('session.place.bytes', { start: formatCount(bytes[0]), end: formatCount(bytes[1]) }),
    path && formatPath(path),
  ]
  return file ?? (parts.filter(Boolean).join(' · ') || t('session.place.file'))
}
</script>

<template>
  <CappedList v-slot="{ item: place }" :items="places" :first="3">
    <button
      class="link small place"
      :title="t(place.file ? 'app.reveal' : 'inspect.showInTimeline')"
      @click="place.file ? call('reveal', { path: place.file }) : emit('show', place)"
    >
      <component :is="place.file ? FolderOpen : Crosshair" :size="13" />{{ describe(place) }}
    </button>
  </CappedList>
</template>

<style scoped>
.place {
  display: flex;
  gap: 6px;
  padding: 3px 0;
  overflow-wrap: anywhere;
}

.place svg {
  margin-top: 3px;
}
</style>
