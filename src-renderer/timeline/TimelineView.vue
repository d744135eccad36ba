<script setup lang="ts">
import ErrorState from '../components/ErrorState.vue'
import LoadingState from '../components/LoadingState.vue'
import { t } from '../i18n.ts'
import { useView } from '../inspect/view.ts'
import TimelinePanes from './TimelinePanes.vue'

const { view, failure, loading, reload } = useView()
</script>

<template>
  <div class="pane">
    <ErrorState v-if="failure" :failure="failure" :retry="reload" />
    <TimelinePanes v-else-if="view" :view="view" :busy="loading" />
    <LoadingState v-else :text="t('inspect.reading')" />
  </div>
</template>
