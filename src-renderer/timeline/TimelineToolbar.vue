<script setup lang="ts">
import { ChevronDown, ChevronUp } from '@lucide/vue'
import { computed, ref, useTemplateRef, watch } from 'vue'
import AppButton from '../components/AppButton.vue'
import SearchField from '../components/SearchField.vue'
import { useToasts } from '../components/toasts.ts'
import { formatCount, t } from '../i18n.ts'
import SideSwitch from '../inspect/SideSwitch.vue'
import { parseGoTo } from './go-to.ts'
import { useSelection } from './selection.ts'
import TypeFilter from './TypeFilter.vue'

const TYPING_PAUSE_MS = 250

const toasts = useToasts()
const { filter, space, spot, marks, markHere, select, selectMark } = useSelection()
const goToField = useTemplateRef<HTMLInputElement>('goToField')
const search = ref('')
const goTo = ref('')

watch(search, (text, _, onCleanup) => {
  const timer = setTimeout(() => (filter.value = { ...filter.value, text: text || undefined }), TYPING_PAUSE_MS)
  onCleanup(() => clearTimeout(timer))
})

const current = computed(() => marks.value.indexOf(markHere.value!))

function stepFinding(step: 1 | -1): void {
  const all = marks.value
  const before = all.filter((mark) => mark.spot.position < (spot.value?.position ?? 0)).length
  const next = current.value >= 0 ? current.value + step : step > 0 ? before : before - 1
  if (all.length > 0) selectMark(all.at(next % all.length)!)
}

async function go(): Promise<void> {
  const query = parseGoTo(goTo.value, space.value)
  if (query && (await select(query))) return
  toasts.warn(t(query ? 'timeline.notFound' : 'timeline.goToHint', { typed: goTo.value }))
}

defineExpose({ stepFinding, focusGoTo: (): void => goToField.value?.select() })
</script>

<template>
  <div class="toolbar">
    <SearchField v-model="search" class="search" :label="t('timeline.search')" />
    <TypeFilter />
    <input
      ref="goToField"
      v-model="goTo"
      class="field go-to"
      spellcheck="false"
      :aria-label="t('timeline.goTo')"
      :placeholder="t('timeline.goTo')"
      :title="t('timeline.goToHint')"
      @keydown.enter="go"
    />
    <span class="grow" />
    <div v-if="marks.length" class="row stepper">
      <span class="small muted numeric">
        {{
          current < 0
            ? t('timeline.marks', { count: marks.length })
            : t('timeline.markOf', { at: formatCount(current + 1), count: marks.length })
        }}
      </span>
      <AppButton variant="ghost" :icon="ChevronUp" :label="t('timeline.previousFinding')" @click="stepFinding(-1)" />
      <AppButton variant="ghost" :icon="ChevronDown" :label="t('timeline.nextFinding')" @click="stepFinding(1)" />
    </div>
    <SideSwitch />
  </div>
</template>

<style scoped>
.search {
  flex: 0 1 240px;
}

.go-to {
  flex: 0 1 170px;
}

.stepper {
  flex: none;
  gap: 2px;
  white-space: nowrap;
}
</style>
