using System;
using System.Reflection;
using UnityEngine;
using static Check;

/// <summary>Plays the samples on the stand-ins.</summary>
static class Samples
{
    static void Main()
    {
        TheGuideFollowsBox2D();
        TheRopeSagsBetweenItsEnds();
        TheTailLagsAndComesBackToItsPose();
        Console.WriteLine("the Unity samples work on stand-ins, and allocate nothing in a frame");
    }

    /// <summary>Unity finds a script's private methods by their names.</summary>
    static Action Message(MonoBehaviour script, string name) => (Action)script.GetType()
        .GetMethod(name, BindingFlags.Instance | BindingFlags.NonPublic).CreateDelegate(typeof(Action), script);

    static void Play(MonoBehaviour script, string update, Action beforeEachFrame)
    {
        Message(script, "OnEnable")();
        MakesNoGarbage(script.GetType().Name, beforeEachFrame + Message(script, update));
        Message(script, "OnDisable")();
    }

    static void TheGuideFollowsBox2D()
    {
        var guide = new AimGuide { ball = new Rigidbody2D { drag = 0.5f }, line = new LineRenderer() };
        Play(guide, "Update", null);
        double height = 0, speed = guide.launch.y;
        for (int step = 0; step < 3 * 29; step++) height += 0.02 * (speed = (speed - 9.81 * 0.02) / (1 + 0.02 * 0.5));
        Near(guide.line.Points[29].y, height, 1e-4);
    }

    static void TheRopeSagsBetweenItsEnds()
    {
        var rope = new HangingRope { from = new Transform(), to = new Transform(), line = new LineRenderer() };
        rope.to.localPosition.x = 3;
        Play(rope, "LateUpdate", () => rope.to.localPosition.x += 0.0025f);
        Near(rope.line.Points[20].x, 4, 1e-3);
        // The sag of a catenary that is 5 long and spans 4.
        Near(rope.line.Points[10].y, -1.33, 0.05);
    }

    static void TheTailLagsAndComesBackToItsPose()
    {
        var bones = new Transform[5];
        bones[0] = new Transform { localRotation = new Quaternion(0, 0.6f, 0, 0.8f) };
        for (int i = 1; i < bones.Length; i++)
            bones[i] = new Transform { parent = bones[i - 1], localPosition = new Vector3(0, 0, -0.15f) };
        var tail = new Tail { bones = bones };
        Action update = Message(tail, "Update");
        float lag = 0;
        int frame = 0;
        // The hips jump up, and then stand still.
        Play(tail, "LateUpdate", () =>
        {
            lag = Math.Max(lag, bones[0].position.y - bones[4].position.y);
            update();
            if (frame++ < 15) bones[0].localPosition.y += 0.03f;
        });
        That(lag > 0.05, $"the tip trails behind the hips, by {lag}");
        Near(bones[4].position.y, 0.45, 0.005);
        Near(bones[4].position.x, -0.6 * 0.96, 0.005);
    }
}
