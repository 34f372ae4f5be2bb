import { followAddress } from './address.js';
import { setUpOptions } from './batch/options.js';
import { setUpBatch, showBatch } from './batch/panel.js';
import { showRecent } from './batch/recent.js';
import { resumeUploads, setUpUploads } from './batch/uploads.js';
import { showAnswers } from './case/answers.js';
import { setUpCaseForm, showCaseAt } from './case/form.js';
import { judgeAgainst, setUpVerdict } from './case/verdict.js';
import { setUpKey } from './key.js';

setUpKey(() => {
  void showRecent();
  resumeUploads();
});
setUpVerdict();
setUpCaseForm((parsed) => {
  showAnswers(parsed);
  judgeAgainst(parsed);
});
setUpOptions();
setUpUploads();
setUpBatch();
followAddress((address) => {
  showCaseAt(address);
  showBatch(address.batch);
});
void showRecent();
