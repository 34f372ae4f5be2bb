import { QueryClientProvider } from '@tanstack/preact-query';
import { render } from 'preact';
import { useMemo } from 'preact/hooks';
import { queryClient } from './api.js';
import { Batches } from './batch/batches.js';
import { Answers } from './case/answers.js';
import { Curl } from './case/curl.js';
import { readTyped } from './case/fields.js';
import { CaseForm } from './case/form.js';
import { Judge } from './case/judge.js';
import { Header, KeyPanel } from './header.js';
import { Shared, useSharedState } from './state.js';

/** The first click may scroll the page or start a batch, so only the arrows take a second one. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || (event.target as Element).matches('.arrow')) return;
  event.preventDefault();
  event.stopPropagation();
}

function Playground() {
  const shared = useSharedState();
  const { problem, text, k, isPaste } = shared.address;
  const reading = useMemo(() => readTyped({ problem, text, k, isPaste }), [problem, text, k, isPaste]);
  const { parsed } = reading;
  return (
    <QueryClientProvider client={queryClient}>
      <Shared.Provider value={shared}>
        <Header />
        <main onClickCapture={ignoreSecondClick}>
          {shared.keyPanel !== 'closed' && <KeyPanel />}
          <CaseForm reading={reading} />
          <Answers parsed={parsed} />
          <div class="pair">
            <Judge parsed={parsed} />
            {parsed && <Curl parsed={parsed} />}
          </div>
          <Batches />
        </main>
      </Shared.Provider>
    </QueryClientProvider>
  );
}

render(<Playground />, document.getElementById('page') as HTMLElement);
