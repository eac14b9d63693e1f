/**
 * Skeletons as programs name and connect them. A line is a chain that hangs from its first joint. `name=role` stands at
 * that role's landmark, and must be given the role. `name@landmark` only stands there, and `name@landmark:0.5` half way
 * along that bone. A line with `%` is made for each of `sides`.
 */
const fingers = (hand, name) =>
  ['Thumb', 'Index', 'Middle', 'Ring', 'Little'].map((finger, n) => {
    const bones = n === 0 ? ['Metacarpal', 'Proximal', 'Distal'] : ['Proximal', 'Intermediate', 'Distal'];
    return [hand, ...bones.map((bone, i) => `${name(finger, n, i)}=${finger}${bone}`)].join(' ');
  });
const pinky = (finger) => finger.replace('Little', 'Pinky');

export const CONVENTIONS = {
  Mixamo: {
    sides: ['Left', 'Right'],
    prefix: 'mixamorig:',
    lines: [
      'Hips=hips Spine=spine Spine1=chest Spine2=upperChest Neck=neck Head=head HeadTop_End@crown',
      'Spine2 %Shoulder=Shoulder %Arm=UpperArm %ForeArm=LowerArm %Hand=Hand',
      ...fingers('%Hand', (finger, _, i) => `%Hand${pinky(finger)}${i + 1}`),
      'Hips %UpLeg=UpperLeg %Leg=LowerLeg %Foot=Foot %ToeBase=Toes %Toe_End@toeTip',
    ],
  },
  Unreal: {
    sides: ['l', 'r'],
    lines: [
      'root@floor pelvis=hips spine_01=spine spine_02@spine:0.5 spine_03=chest spine_04@chest:0.5 spine_05=upperChest neck_01=neck neck_02@neck:0.5 head=head',
      'spine_05 clavicle_%=Shoulder upperarm_%=UpperArm lowerarm_%=LowerArm hand_%=Hand',
      'upperarm_% upperarm_twist_01_%@UpperArm:0.3',
      'lowerarm_% lowerarm_twist_01_%@LowerArm:0.5',
      ...fingers('hand_%', (finger, n, i) => {
        const name = pinky(finger).toLowerCase();
        return `${n > 0 && i === 0 ? `${name}_metacarpal_%@Hand:0.3 ` : ''}${name}_0${i + 1}_%`;
      }),
      'pelvis thigh_%=UpperLeg calf_%=LowerLeg foot_%=Foot ball_%=Toes',
      'thigh_% thigh_twist_01_%@UpperLeg:0.5',
      'root ik_foot_root@floor',
      'ik_foot_root ik_foot_%@Foot',
      'root ik_hand_root@floor',
      'ik_hand_root ik_hand_%@Hand',
    ],
  },
  Biped: {
    sides: ['L', 'R'],
    prefix: 'Bip01 ',
    lines: [
      'Root@hips Pelvis=hips Spine=spine Spine1=chest Neck=neck Head=head HeadNub@crown',
      'Root Footsteps@floor',
      'Neck %_Clavicle=Shoulder %_UpperArm=UpperArm %_Forearm=LowerArm %_Hand=Hand',
      ...fingers('%_Hand', (_, n, i) => `%_Finger${n}${i || ''}`),
      'Spine %_Thigh=UpperLeg %_Calf=LowerLeg %_Foot=Foot %_Toe0=Toes %_Toe0Nub@toeTip',
    ],
  },
  'Character Creator': {
    sides: ['L', 'R'],
    prefix: 'CC_Base_',
    lines: [
      'BoneRoot@floor Hip=hips Waist=spine Spine01=chest Spine02=upperChest NeckTwist01=neck NeckTwist02@neck:0.5 Head=head',
      'Hip Pelvis@hips',
      'Spine02 %_Clavicle=Shoulder %_Upperarm=UpperArm %_Forearm=LowerArm %_Hand=Hand',
      '%_Forearm %_ForearmTwist01@LowerArm %_ForearmTwist02@LowerArm:0.5',
      '%_Forearm %_ElbowShareBone@LowerArm',
      '%_Upperarm %_UpperarmTwist01@UpperArm %_UpperarmTwist02@UpperArm:0.5',
      'Spine02 %_RibsTwist@Shoulder %_Breast@Shoulder',
      ...fingers('%_Hand', (finger, _, i) => `%_${pinky(finger).replace('Middle', 'Mid')}${i + 1}`),
      'Pelvis %_Thigh=UpperLeg %_Calf=LowerLeg %_Foot=Foot %_ToeBase=Toes %_BigToe1@toeTip',
      '%_Foot %_ToeBaseShareBone@Toes',
      '%_Calf %_KneeShareBone@LowerLeg',
    ],
  },
  Daz: {
    sides: ['l', 'r'],
    lines: [
      'hip=hips abdomenLower=spine abdomenUpper@spine:0.5 chestLower=chest chestUpper=upperChest neckLower=neck neckUpper@neck:0.5 head=head',
      'hip pelvis@hips',
      'chestUpper %Collar=Shoulder %ShldrBend=UpperArm %ShldrTwist@UpperArm:0.45 %ForearmBend=LowerArm %ForearmTwist@LowerArm:0.45 %Hand=Hand',
      'pelvis %ThighBend=UpperLeg %ThighTwist@UpperLeg:0.45 %Shin=LowerLeg %Foot=Foot %Metatarsals@Foot:0.2 %Toe=Toes',
    ],
  },
  'Rigify, deforming bones only': {
    sides: ['L', 'R'],
    prefix: 'DEF-',
    lines: [
      'root@floor spine=hips spine.001=spine spine.002=chest spine.003=upperChest spine.004=neck spine.005@neck:0.5 spine.006=head',
      'root shoulder.%=Shoulder',
      'root upper_arm.%=UpperArm upper_arm.%.001@UpperArm:0.5 forearm.%=LowerArm forearm.%.001@LowerArm:0.5 hand.%=Hand',
      'root pelvis.%@hips',
      'root thigh.%=UpperLeg thigh.%.001@UpperLeg:0.5 shin.%=LowerLeg shin.%.001@LowerLeg:0.5 foot.%=Foot toe.%=Toes',
    ],
    needsNames: true,
  },
  'feet on the root': {
    sides: ['L', 'R'],
    lines: [
      'Bone@floor Body=hips Abdomen=spine Torso=chest Neck=neck Head=head',
      'Torso Shoulder.%=Shoulder UpperArm.%=UpperArm LowerArm.%=LowerArm Wrist.%=Hand',
      'Body UpperLeg.%=UpperLeg LowerLeg.%=LowerLeg',
      'Bone Foot.%=Foot',
      'Bone PoleTarget.%@LowerLeg',
    ],
    needsNames: true,
  },
  SMPL: {
    sides: ['left', 'right'],
    lines: [
      'pelvis=hips spine1=spine spine2=chest spine3=upperChest neck=neck head=head',
      'spine3 %_collar=Shoulder %_shoulder=UpperArm %_elbow=LowerArm %_wrist=Hand %_hand@MiddleProximal',
      'pelvis %_hip=UpperLeg %_knee=LowerLeg %_ankle=Foot %_foot=Toes',
    ],
  },
  Acclaim: {
    sides: ['l', 'r'],
    lines: [
      'root=hips lowerback=spine upperback=chest thorax=upperChest lowerneck=neck upperneck@neck:0.5 head=head',
      'thorax %clavicle=Shoulder %humerus=UpperArm %radius=LowerArm %hand=Hand',
      'root %hipjoint@hips %femur=UpperLeg %tibia=LowerLeg %foot=Foot %toes=Toes',
    ],
  },
  MMD: {
    sides: ['左', '右'],
    lines: [
      '全ての親@floor センター@hips 腰=hips 上半身=spine 上半身2=chest 首=neck 頭=head',
      '腰 下半身@hips',
      '上半身2 %肩=Shoulder %腕=UpperArm %腕捩@UpperArm:0.6 %ひじ=LowerArm %手捩@LowerArm:0.6 %手首=Hand',
      '下半身 %足=UpperLeg %ひざ=LowerLeg %足首=Foot %つま先=Toes',
      '全ての親 %足ＩＫ@Foot %つま先ＩＫ@Toes',
    ],
  },
  Spanish: {
    sides: ['izq', 'der'],
    lines: [
      'cadera=hips columna=spine pecho=chest cuello=neck cabeza=head',
      'pecho hombro_%=Shoulder brazo_%=UpperArm antebrazo_%=LowerArm mano_%=Hand',
      ...fingers('mano_%', (_, n, i) => `dedo${n}${i}_%`),
      'cadera muslo_%=UpperLeg pierna_%=LowerLeg pie_%=Foot punta_%=Toes',
    ],
  },
};
