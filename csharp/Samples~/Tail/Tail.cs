using System.Linq;
using Bolas;
using UnityEngine;

/// <summary>Makes a tail swing behind its animation. For many characters, share one world among them.</summary>
public class Tail : MonoBehaviour
{
    [Tooltip("The bone that the tail grows from, and then the tail's own bones from root to tip.")]
    public Transform[] bones;
    [Range(0, 1)] public float weight = 1;

    World world;
    CharacterId character;
    Placement[] pose;
    Quaternion[] animated;
    Quat[] swung = { };

    void OnEnable()
    {
        pose = new Placement[bones.Length];
        animated = new Quaternion[bones.Length];
        ReadPose();
        world = new World(3, Physics.gravity);
        int[] parents = Enumerable.Range(-1, bones.Length).ToArray();
        character = world.AddCharacter(new CharacterDef { Parents = parents, Pose = pose });
        world.AddChain(character, new BoneChainDef { Roots = new[] { 1 }, Preset = ChainPreset.Tail });
    }

    // A bone that no clip animates would otherwise take the last frame's swing as its pose.
    void Update()
    {
        for (int i = 1; i < bones.Length; i++) bones[i].localRotation = animated[i];
    }

    // This runs after the Animator.
    void LateUpdate()
    {
        ReadPose();
        world.PoseCharacter(character, pose);
        world.Advance(Time.deltaTime);
        world.CharacterRotations(character, weight, ref swung);
        for (int i = 1; i < bones.Length; i++) bones[i].localRotation = swung[i];
    }

    void OnDisable() => world?.Dispose();

    void ReadPose()
    {
        for (int i = 0; i < bones.Length; i++)
        {
            pose[i] = new Placement { Position = bones[i].position, Rotation = bones[i].rotation };
            animated[i] = bones[i].localRotation;
        }
    }
}
