import { Piscina } from 'piscina';
import { createNormalizer } from '../pipeline/resources.js';
import { type Answer, answer, type Task } from './answer.js';
import type { WorkerSetup } from './workers.js';

const { resources, defaults } = Piscina.workerData as WorkerSetup;
const service = { normalizer: createNormalizer(resources), defaults };

export default function run(task: Task): Promise<Answer> {
  return answer(task, service);
}
