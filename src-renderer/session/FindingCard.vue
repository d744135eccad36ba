<script setup lang="ts">
import { ChevronDown, ChevronRight } from '@lucide/vue'
import { computed, useTemplateRef, watch } from 'vue'
import { families } from '#shared/catalogue/index.ts'
import type { Finding, Place } from '#shared/findings.ts'
import type { PlanOptions } from '#shared/plans.ts'
import AppBadge from '../components/AppBadge.vue'
import RiskBadge from '../components/RiskBadge.vue'
import SeverityIcon from '../components/SeverityIcon.vue'
import { findingText, t } from '../i18n.ts'
import { isWanted, repairText } from './choices.ts'
import FindingControls from './FindingControls.vue'
import FindingPlaces from './FindingPlaces.vue'

const { finding, expanded } = defineProps<{ finding: Finding; expanded: boolean }>()
const emit = defineEmits<{ pick: []; show: [place: Place] }>()
const options = defineModel<PlanOptions>('options', { required: true })

const text = computed(() => findingText(finding))
/** The change that the user asked for is the plan itself, and cannot be switched off. */
const requested = computed(() => !!options.value.transform && finding.code in families.transform)

// The card above it has just folded, which can push this one out of view.
const head = useTemplateRef('head')
watch(
  () => expanded,
  () => expanded && head.value?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)
</script>

<template>
  <li class="finding" :class="{ expanded }">
    <button ref="head" class="row head" :aria-expanded="expanded" @click="emit('pick')">
      <SeverityIcon :severity="finding.severity" :size="18" />
      <span class="grow title">
        {{ text.title }}
        <span v-if="finding.count > 1" class="muted small times">{{
          t('session.times', { count: finding.count })
        }}</span>
      </span>
      <RiskBadge v-if="finding.risk && (requested || isWanted(finding, options))" :risk="finding.risk" />
      <AppBadge v-else>{{ t(`session.${finding.risk ? 'off' : 'noRepair'}.${finding.severity}`) }}</AppBadge>
      <component :is="expanded ? ChevronDown : ChevronRight" class="muted" :size="16" />
    </button>
    <div v-if="expanded" class="stack body">
      <dl>
        <dt class="label">{{ t('session.what') }}</dt>
        <dd>
          <p>{{ text.what }}</p>
          <p v-if="text.detail">{{ text.detail }}</p>
        </dd>
        <dt class="label">{{ t(finding.risk ? 'session.repair' : 'session.next') }}</dt>
        <dd>
          <p>{{ repairText(finding, options) }}</p>
          <p v-if="finding.risk" class="muted small">{{ t(`components.riskMeans.${finding.risk}`) }}</p>
          <slot name="action" />
          <FindingControls v-if="finding.risk && !requested" v-model="options" :finding="finding" />
        </dd>
        <template v-if="finding.culprit">
          <dt class="label">{{ t('session.culprit') }}</dt>
          <dd>{{ finding.culprit }}</dd>
        </template>
        <template v-if="finding.dshSays">
          <dt class="label">{{ t('session.dshSays') }}</dt>
          <dd class="code">{{ finding.dshSays }}</dd>
        </template>
        <dt class="label">{{ t('session.where') }}</dt>
        <dd>
          <FindingPlaces :places="finding.places" @show="emit('show', $event)" />
          <p class="muted mono">{{ finding.code }}</p>
        </dd>
      </dl>
    </div>
    <slot v-else />
  </li>
</template>

<style scoped>
.finding {
  border: 1px solid var(--border);
  border-radius: 10px;
  background: var(--surface);
}

.expanded {
  border-color: var(--border-strong);
}

.head {
  width: 100%;
  padding: 11px var(--space-3);
  scroll-margin: var(--space-3);
  border-radius: 10px;
}

.title {
  font-weight: 600;
}

.times {
  font-weight: 400;
  white-space: nowrap;
}

.body {
  padding: 0 var(--space-4) var(--space-4);
  overflow-wrap: anywhere;
}

dt {
  margin-bottom: 2px;
}

dd + dt {
  margin-top: var(--space-3);
}

dd p + p {
  margin-top: var(--space-1);
}
</style>
