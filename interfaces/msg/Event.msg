# Fires each time that its operator is reached. "grasp" and "release" change the scene.
string name
string[] arguments
