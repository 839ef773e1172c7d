package main

func addRankerCommands(*app) {}
