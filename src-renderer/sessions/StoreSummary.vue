<script setup lang="ts">
import { RotateCw, ScanSearch, Wrench } from '@lucide/vue'
import { computed } from 'vue'
import { isError } from '#shared/findings.ts'
import { needsRepair } from '#shared/sessions.ts'
import AppButton from '../components/AppButton.vue'
import ProgressBar from '../components/ProgressBar.vue'
import VerdictHeader from '../components/VerdictHeader.vue'
import { formatCount, t } from '../i18n.ts'
import { useOpener } from '../start/opener.ts'
import { useWizard } from '../wizard/wizard.ts'
import { useLibrary } from './library.ts'

const { selected } = defineProps<{ selected: ReadonlySet<string> }>()

const library = useLibrary()
const opener = useOpener()
const wizard = useWizard()

const checking = computed(() => library.checked.length < library.items.length)
const chosen = computed(() => library.repairable.filter(({ path }) => selected.has(path)))

const headline = computed(() => {
  const total = formatCount(library.items.length)
  const broken = library.checked.filter(({ verdict }) => needsRepair(verdict)).length
  const unchecked = library.checked.filter(({ verdict }) => verdict === 'unknown' || verdict === 'too-new').length
  const title = (key: string, count = 0): string => t(`sessions.headline.${key}`, { count, total })
  if (checking.value)
    return { tone: 'info', icon: ScanSearch, title: title('checking', library.checked.length) } as const
  if (broken)
    return { tone: 'warning', title: title(broken === library.items.length ? 'allBroken' : 'broken', broken) } as const
  if (library.storeFindings.some(isError)) {
    return { tone: 'warning', title: title('store') } as const
  }
  if (unchecked)
    return {
      tone: 'info',
      title: title(unchecked === library.items.length ? 'allUnchecked' : 'unchecked', unchecked),
    } as const
  return { tone: 'ok', title: title('healthy') } as const
})
</script>

<template>
  <VerdictHeader v-bind="headline" level="h1">
    <ProgressBar
      v-if="checking"
      class="progress"
      :label="t('sessions.checking')"
      :done="library.checked.length"
      :total="library.items.length"
    />
    <template v-else>{{ t(library.location?.demo ? 'sessions.demoNote' : 'start.readOnly') }}</template>
    <template #actions>
      <AppButton size="large" variant="ghost" :icon="RotateCw" :label="t('sessions.rescan')" @click="opener.rescan" />
      <AppButton
        v-if="selected.size"
        size="large"
        variant="primary"
        :icon="Wrench"
        :disabled="!chosen.length"
        @click="wizard.startMany(chosen)"
      >
        {{ t('sessions.repairSelected', { count: chosen.length }) }}
      </AppButton>
      <AppButton
        v-else-if="library.repairable.length"
        size="large"
        variant="primary"
        :icon="Wrench"
        :disabled="checking"
        @click="wizard.startMany(library.repairable)"
      >
        {{ t(library.repairable.length > 1 ? 'sessions.repairAll' : 'session.repairIt') }}
      </AppButton>
    </template>
  </VerdictHeader>
</template>

<style scoped>
.progress {
  max-width: 320px;
  margin: 7px 0 6.5px;
}
</style>
