import { execFileSync } from 'node:child_process';
import { at } from './entries.ts';

/** Makes a sandbox's project a repository. Gives a function that commits some files at a time, and gives the hash. */
export function repository(box) {
  box.git('init', '--quiet', '--initial-branch=main');
  return (second, subject, files = {}, flags = []) => {
    for (const [name, content] of Object.entries(files)) box.write(name, content);
    box.git('add', '--all');
    const identity = ['-c', 'user.name=dev', '-c', 'user.email=dev@example.com'];
    execFileSync('git', [...identity, 'commit', '--quiet', '--allow-empty', '-m', subject, ...flags], {
      cwd: box.cwd,
      env: { ...box.env, GIT_AUTHOR_DATE: at(second), GIT_COMMITTER_DATE: at(second) },
    });
    return box.git('rev-parse', 'HEAD').trim();
  };
}
