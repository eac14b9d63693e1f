import type { ColumnMap } from '../../formats/poses/column-map.ts';
import { parentsFirst } from '../../rig/hierarchy.ts';
import type { Joint, Vec3 } from '../../rig/rig.ts';
import { indicesByJoint } from '../by-joint.ts';
import { jointTitle } from '../names.ts';
import type { Project, ProjectPart } from '../project.ts';
import { cFloat, cString, identifiers } from './c-text.ts';

/** The matrices that OpenGL's model-view stack is sure to hold. */
const STACK_DEPTH = 32;

const call = (name: string, ...values: readonly number[]): string =>
  `${name}(${values.map(cFloat).join(', ')});`;
const translate = (by: Vec3): string[] => (by.some((x) => x !== 0) ? [call('glTranslatef', ...by)] : []);
const scale = (by: Vec3): string[] => (by.some((x) => x !== 1) ? [call('glScalef', ...by)] : []);

function rotate([x, y, z, w]: Joint['rotation']): string[] {
  const sine = Math.hypot(x, y, z);
  if (sine === 0) return [];
  return [call('glRotatef', (360 / Math.PI) * Math.atan2(sine, w), x / sine, y / sine, z / sine)];
}

/** For each joint, a call for each column that turns it, in the order in which they stack. */
function columnTurns(joints: readonly Joint[], columns: ColumnMap): string[][] {
  const calls = joints.map((): string[] => []);
  for (const [column, turns] of columns.entries()) {
    for (const { joint, axis, sign } of turns)
      calls[joint].push(
        `glRotatef(${sign < 0 ? '-' : ''}angles[${column}], ${axis.map(cFloat).join(', ')});`,
      );
  }
  return calls;
}

/** A joint's rigid parts, with one for all that are placed alike, as those of one OBJ file are. */
function placedParts({ parts }: Project, joint: number): ProjectPart[] {
  const own = (indicesByJoint(parts)[joint] ?? []).map((part) => parts[part]).filter(({ skin }) => !skin);
  return [...new Map(own.map((part) => [`${part.offset} ${part.stretch}`, part])).values()];
}

function writeHierarchy(project: Project, columns: ColumnMap) {
  const { joints } = project;
  const turns = columnTurns(joints, columns);
  const [identify, label] = [identifiers('PART_'), identifiers('')];
  const parts = new Map<string, string>();
  const lines: string[] = [];
  const open: number[] = [];
  let deepest = 0;
  const write = (...texts: string[]): void => {
    for (const text of texts) lines.push('    '.repeat(Math.min(open.length, STACK_DEPTH) + 1) + text);
  };
  const closeTo = (parent: number): void => {
    while (open.length > 0 && open.at(-1) !== parent) {
      open.pop();
      write('glPopMatrix();');
    }
  };
  for (const joint of parentsFirst(joints)) {
    const [rest, name] = [joints[joint], jointTitle(joints, joint)];
    closeTo(rest.parent);
    lines.push('');
    write(`glPushMatrix(); /* ${label(name).toLowerCase()} */`);
    deepest = Math.max(deepest, open.push(joint));
    write(...translate(rest.translation), ...rotate(rest.rotation), ...turns[joint], ...scale(rest.scale));
    for (const { offset, stretch } of placedParts(project, joint)) {
      const identifier = identify(name);
      parts.set(identifier, name);
      const [placing, draw] = [[...translate(offset), ...scale(stretch)], `drawPart(${identifier});`];
      if (placing.length === 0) write(draw);
      else write('glPushMatrix();', ...[...placing, draw].map((text) => `    ${text}`), 'glPopMatrix();');
    }
  }
  closeTo(-1);
  return { lines, parts, deepest };
}

/**
 * Writes a C file for a GLUT program, whose `display()` draws the figure in the pose of one row of pose text. It
 * compiles as C89 and as C++.
 */
export function writeDisplay(project: Project, columns: ColumnMap): { text: string; warnings: string[] } {
  const { lines, parts, deepest } = writeHierarchy(project, columns);
  const text = `/* A figure's hierarchy and pivots, written by Rigstage. Your program supplies main(), the camera and drawPart(). */
#include <stdio.h>
#ifdef __APPLE__
#include <GLUT/glut.h>
#else
#include <GL/glut.h>
#endif

/* The angles in a row of the pose file. */
#define COLUMNS ${Math.max(columns.length, 1)}

enum {
${[...parts.keys(), 'PARTS'].map((identifier) => `    ${identifier}`).join(',\n')}
};

/* For a part that came from a file of its own, the name of that file without ".obj". */
const char *partNames[PARTS + 1] = {
${[...[...parts.values()].map(cString), 'NULL'].map((name) => `    ${name}`).join(',\n')}
};

/* The pose that display() draws, in degrees. */
float angles[COLUMNS];

/* Draws a part with its vertices as its file has them. display() has moved it to its pivot. */
void drawPart(int part);

/* Reads the next row of a pose file. Returns 0 at its end. */
int readPose(FILE *file, float *pose)
{
    int column;
    for (column = 0; column < COLUMNS; column++)
        if (fscanf(file, "%f", &pose[column]) != 1) return 0;
    return 1;
}

void display(void)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_MODELVIEW);
${lines.join('\n')}

    glutSwapBuffers();
}
`;
  const warnings = [
    project.parts.some(({ skin }) => skin) &&
      'Skinned parts are left out: a matrix stack draws only rigid ones.',
    project.clips.some(({ channels }) =>
      channels.some(({ property }) => property === 'translation' || property === 'scale'),
    ) && 'Keys that move or scale a joint are left out: pose text holds only angles.',
    deepest + 2 > STACK_DEPTH &&
      `The joints nest ${deepest} deep, and OpenGL's matrix stack may hold only ${STACK_DEPTH}.`,
  ];
  return { text, warnings: warnings.filter((warning) => warning !== false) };
}
